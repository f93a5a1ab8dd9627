package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.Value;
import org.eigenscript.syntax.FunctionSyntax;
import org.jspecify.annotations.Nullable;

/** The state of compiling one function, or a unit's top level, shared by the parts that emit its code. */
final class FunctionCompiler {
    final Compiler compiler;
    final ChunkBuilder code;
    final Facts facts;
    final Names names;
    final Expressions expressions;
    final Calls calls;
    final Loops loops;
    final Statements statements;
    final Tracing tracing;

    /** Whether anything can read the {@code __loop_iterations__} or {@code __loop_exit__} that this code sets. */
    final boolean countsLoops;

    private final @Nullable FunctionCompiler parent;

    private FunctionCompiler(Compiler compiler, @Nullable FunctionCompiler parent, ChunkBuilder code, Facts facts) {
        this.compiler = compiler;
        this.parent = parent;
        this.code = code;
        this.facts = facts;
        Needs needs = compiler.needs;
        countsLoops = parent == null
                ? needs.loopCounters || needs.unknownCode
                : facts.mentioned.contains(Facts.LOOP_ITERATIONS)
                        || facts.mentioned.contains(Facts.LOOP_EXIT)
                        || facts.isOpen(needs.evalEscapes)
                        || (needs.loopCounters && facts.mentioned.contains(BuiltinNames.DISPATCH));
        tracing = new Tracing(code, needs);
        names = new Names(this, parent == null ? null : parent.names);
        expressions = new Expressions(this);
        calls = new Calls(this);
        loops = new Loops(this);
        statements = new Statements(this);
    }

    boolean isTopLevel() {
        return parent == null;
    }

    /** Whether this is a function inside another function. */
    boolean isNested() {
        return parent != null && !parent.isTopLevel();
    }

    /** Returns the chunk, owned. */
    static long compileUnit(Compiler compiler) {
        Signature signature = new Signature(Compiler.UNIT_NAME, 1, 1);
        try (ChunkBuilder code = new ChunkBuilder(compiler.heap, signature, compiler.unit.source, compiler.namespace)) {
            FunctionCompiler top = new FunctionCompiler(compiler, null, code, compiler.unit.top);
            top.tracing.enter();
            top.loops.prologue();
            int result = code.newRegister();
            top.statements.block(compiler.unit.body, result);
            top.emitReturn(result);
            return compiler.finish(code);
        }
    }

    /** Emits the making of a closure for a function that stands here. */
    void closure(FunctionSyntax syntax, int target) {
        List<FunctionSyntax.Parameter> parameters = syntax.parameters();
        int firstDefault = 0;
        while (firstDefault < parameters.size() && parameters.get(firstDefault).fallback() == null) {
            firstDefault++;
        }
        Signature signature = new Signature(syntax.name(), parameters.size(), firstDefault);
        try (ChunkBuilder inner =
                new ChunkBuilder(compiler.heap, signature, compiler.unit.source, compiler.namespace)) {
            FunctionCompiler function = new FunctionCompiler(compiler, this, inner, compiler.unit.facts(syntax));
            inner.at(syntax.span());
            function.tracing.enter();
            if (compiler.needs.meters != null) {
                compiler.needs.meters.chargeCall(inner);
            }
            function.loops.prologue();
            function.names.enterCall(syntax);
            function.statements.block(syntax.body(), Statements.DISCARD);
            function.emitReturn(inner.constant(Value.NULL));
            code.emit(Op.CLOSURE, target, code.adopt(compiler.finish(inner)), names.places.innermostObject());
        }
    }

    void emitReturn(int value) {
        tracing.leave();
        if (compiler.needs.meters != null && !isTopLevel()) {
            compiler.needs.meters.beforeReturn(code);
        }
        code.emit(Op.RETURN, value);
    }

    /** Drops what a temporary holds, unless the operand is not one. */
    void drop(int operand) {
        if (Operand.isConsumed(operand)) {
            clear(Operand.borrowed(operand));
        }
    }

    void clear(int register) {
        code.emit(Op.MOVE, register, code.constant(Value.NULL));
    }

    /** An enum constant as an integer operand. */
    @SuppressWarnings("EnumOrdinal")
    static int immediate(Enum<?> constant) {
        return constant.ordinal();
    }
}
