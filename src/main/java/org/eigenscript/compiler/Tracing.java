package org.eigenscript.compiler;

import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.TraceEvent;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Span;

/** Emits the instructions that keep a tracer informed, and nothing for a VM that has none. */
final class Tracing {
    private final ChunkBuilder code;
    private final boolean isOn;

    Tracing(ChunkBuilder code, Needs needs) {
        this.code = code;
        isOn = needs.traced;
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

    boolean covers(Write write) {
        return isOn && write.reachesHistory;
    }

    /** Leaves the value's operand for the store to consume. */
    void assign(String name, int value, Write write) {
        if (covers(write)) {
            code.emit(
                    Op.TRACE,
                    code.string(name),
                    Operand.borrowed(value),
                    FunctionCompiler.immediate(TraceEvent.ASSIGN));
        }
    }

    private void emit(TraceEvent event, long first) {
        if (isOn) {
            code.emit(Op.TRACE, code.constant(first), code.constant(Value.NULL), FunctionCompiler.immediate(event));
        }
    }
}
