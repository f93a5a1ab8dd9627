package org.eigenscript.compiler;

import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.TraceEvent;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Span;

/** Emits the instructions that keep a tracer or a debugger informed, and nothing for a VM that has neither. */
final class Tracing {
    private final FunctionCompiler function;
    private final ChunkBuilder code;
    private final boolean isOn;
    private final boolean marksStatements;

    Tracing(FunctionCompiler function, Needs needs, UnitKind kind) {
        this.function = function;
        code = function.code;
        isOn = needs.traced;
        marksStatements = needs.debugged && kind != UnitKind.EVAL;
    }

    void enter() {
        emit(TraceEvent.ENTER, Value.NULL);
    }

    void leave() {
        emit(TraceEvent.LEAVE, Value.NULL);
    }

    void line(Span span) {
        emit(TraceEvent.LINE, Value.of(span.line()));
    }

    /** Comes before a name is bound in a scope. */
    void declare(Scope scope, String name) {
        if (isOn && scope.level > 0) {
            code.emit(
                    Op.TRACE,
                    code.string(name),
                    code.constant(Value.of(scope.level)),
                    FunctionCompiler.immediate(TraceEvent.DECLARE));
        }
    }

    /** Comes where a block may have ended within a statement. The next line would tell too late. */
    void endBlocks() {
        emit(TraceEvent.END_BLOCKS, Value.NULL);
    }

    /** Marks a place where a debugger can stop. */
    void stoppingPlace(Span span) {
        if (marksStatements) {
            code.at(span).emit(Op.STATEMENT);
        }
    }

    void parameter(String name, int register) {
        if (isOn) {
            code.emit(Op.TRACE, code.string(name), register, FunctionCompiler.immediate(TraceEvent.PARAMETER));
        }
    }

    boolean covers(Write write) {
        return isOn && write.reachesHistory;
    }

    /** Leaves the value's operand for the store to consume. */
    void assign(String name, int value, Write write) {
        assign(name, value, write, /* isOuter= */ false);
    }

    /** @param isOuter whether the variable is a global, and the code is not the top level that it belongs to */
    void assign(String name, int value, Write write, boolean isOuter) {
        if (covers(write)) {
            code.emit(
                    Op.TRACE,
                    code.string(name),
                    Operand.borrowed(value),
                    FunctionCompiler.immediate(isOuter ? TraceEvent.ASSIGN_OUTER : TraceEvent.ASSIGN));
        }
    }

    private void emit(TraceEvent event, long first) {
        if (isOn) {
            long level = Value.of(Scope.levelOf(function.names.places.current, function));
            code.emit(Op.TRACE, code.constant(first), code.constant(level), FunctionCompiler.immediate(event));
        }
    }
}
