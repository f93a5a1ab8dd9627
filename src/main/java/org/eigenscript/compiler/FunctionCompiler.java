package org.eigenscript.compiler;

import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.jspecify.annotations.Nullable;

/** The state of compiling one function, or a unit's top level, shared by the parts that emit its code. */
final class FunctionCompiler {
    final Compiler compiler;
    final ChunkBuilder code;
    final Facts facts;
    final Names names;
    final Expressions expressions;
    final CallExpressions calls;
    final Loops loops;
    final Statements statements;
    final Attempts attempts;
    final Tracing tracing;

    /** Whether anything can read the {@code __loop_iterations__} or {@code __loop_exit__} that this code sets. */
    final boolean countsLoops;

    /** How many functions this code stands in, its own included. */
    private final int depth;

    private FunctionCompiler(Compiler compiler, int depth, @Nullable Scope enclosing, ChunkBuilder code, Facts facts) {
        this.compiler = compiler;
        this.depth = depth;
        this.code = code;
        this.facts = facts;
        Needs needs = compiler.needs;
        countsLoops = depth == 0
                ? needs.loopCounters || needs.unknownCode
                : facts.mentioned.contains(Facts.LOOP_ITERATIONS)
                        || facts.mentioned.contains(Facts.LOOP_EXIT)
                        || facts.isOpen(needs.evalEscapes)
                        || (needs.loopCounters && facts.mentioned.contains(BuiltinNames.DISPATCH));
        tracing = new Tracing(this, needs, compiler.kind);
        names = new Names(this, enclosing);
        expressions = new Expressions(this);
        calls = new CallExpressions(this);
        loops = new Loops(this);
        statements = new Statements(this);
        attempts = new Attempts(this);
    }

    boolean isTopLevel() {
        return depth == 0;
    }

    /** Whether this is the top level of a file that has a namespace of its own. */
    boolean ownsGlobals() {
        return isTopLevel() && (compiler.kind == UnitKind.SCRIPT || compiler.kind == UnitKind.IMPORTED);
    }

    /** Whether this is a function inside another function. */
    boolean isNested() {
        return depth > 1;
    }

    static void emitUnit(Compiler compiler, ChunkBuilder code) {
        FunctionCompiler top = new FunctionCompiler(compiler, 0, null, code, compiler.unit.top());
        top.tracing.enter();
        top.loops.prologue();
        int result = code.newRegister();
        top.statements.block(compiler.unit.body(), result);
        top.emitReturn(result);
    }

    /** Emits a function that {@link #closure} left for later. */
    static void emitDeferred(Compiler compiler, ChunkBuilder code, FunctionSyntax syntax) {
        new FunctionCompiler(compiler, 1, null, code, compiler.unit.facts(syntax)).emitFunction(syntax);
    }

    /** Emits the making of a closure for a function that stands here. */
    void closure(FunctionSyntax syntax, int target) {
        List<FunctionSyntax.Parameter> parameters = syntax.parameters();
        int firstDefault = 0;
        while (firstDefault < parameters.size() && parameters.get(firstDefault).fallback() == null) {
            firstDefault++;
        }
        Signature signature = new Signature(syntax.name(), parameters.size(), firstDefault);
        // With no scope around it, a function's code does not depend on where it stands.
        long chunk = compiler.defers() && names.places.current == null
                ? compiler.placeholder(signature, syntax.span().start())
                : compileInner(signature, syntax);
        code.emit(Op.CLOSURE, target, code.adopt(chunk), names.places.innermostObject());
    }

    /** Returns the chunk, owned. */
    private long compileInner(Signature signature, FunctionSyntax syntax) {
        try (ChunkBuilder inner = compiler.start(signature)) {
            new FunctionCompiler(compiler, depth + 1, names.places.current, inner, compiler.unit.facts(syntax))
                    .emitFunction(syntax);
            return compiler.finish(inner);
        }
    }

    private void emitFunction(FunctionSyntax syntax) {
        code.at(syntax.span());
        tracing.enter();
        if (compiler.needs.meters != null) {
            compiler.needs.meters.chargeCall(code);
        }
        loops.prologue();
        names.enterCall(syntax);
        statements.block(syntax.body(), Statements.DISCARD);
        emitReturn(code.constant(Value.NULL));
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
