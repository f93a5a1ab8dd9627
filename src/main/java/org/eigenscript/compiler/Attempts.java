package org.eigenscript.compiler;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Stmt;

/**
 * Emits {@code try}, and the jumps that may have to pass through a {@code finally}. Entering a {@code try} runs no instruction.
 *
 * <p>A {@code finally} block is emitted once. Whatever leads to it first leaves in one register, {@code pending}, what is to happen
 * afterwards: null to go on, the number of a kind of jump, or an error that the unwinder has parked there. The value of a
 * {@code return} waits in the register below. After the block, each kind of jump that led there is emitted again, and so reaches
 * the next {@code finally} outward.
 */
final class Attempts {
    /** A {@code try} with a {@code finally}, while its body or that block is being emitted. */
    private static final class Cleanup {
        final int returned;
        final int pending;
        final int unobservedDepth;
        final Label start = new Label();
        final List<Stmt.Kind> jumps = new ArrayList<>();
        boolean isRunning;

        Cleanup(int returned, int pending, int unobservedDepth) {
            this.returned = returned;
            this.pending = pending;
            this.unobservedDepth = unobservedDepth;
        }
    }

    private final FunctionCompiler function;
    private final ChunkBuilder code;

    /** Innermost last. */
    private final List<Cleanup> cleanups = new ArrayList<>();

    Attempts(FunctionCompiler function) {
        this.function = function;
        code = function.code;
    }

    /** How many statements with a {@code finally} are around this point. */
    int depth() {
        return cleanups.size();
    }

    void withCatch(Stmt.Try attempt, int result) {
        Label done = new Label();
        int start = code.pc();
        function.statements.optionalBlock(attempt.body(), result);
        code.jump(Op.JUMP, done);
        int error = code.newRegister();
        code.addHandler(new Handler(start, code.pc(), code.pc(), Operand.registerIndex(error)));
        int bound = function.names.boundSoFar();
        code.at(attempt.variable() == null ? attempt.span() : attempt.variable().span());
        Blocks blocks = function.names.blocks;
        Facts handler = function.compiler.unit.facts(attempt);
        String name = Facts.caughtName(attempt);
        Scope scope = blocks.enter(List.of(name), handler);
        blocks.bind(scope, handler, name, Operand.consumed(error));
        function.statements.block(attempt.handler(), result);
        blocks.releaseInside(scope.parent);
        function.names.leave();
        code.freeFrom(error);
        function.names.forget(bound);
        code.place(done);
    }

    void withFinally(Stmt.Finally attempt, int result) {
        Cleanup cleanup = new Cleanup(code.newRegister(), code.newRegister(), function.statements.unobservedDepth());
        cleanups.add(cleanup);
        int start = code.pc();
        function.statements.optionalBlock(attempt.body(), result);
        function.clear(cleanup.pending);
        code.addHandler(new Handler(start, code.pc(), code.pc(), Operand.registerIndex(cleanup.pending), true));
        code.place(cleanup.start);

        cleanup.isRunning = true;
        start = code.pc();
        function.statements.optionalBlock(attempt.cleanup(), Statements.DISCARD);
        cleanups.removeLast();
        Label done = new Label();
        Label jumps = new Label();
        int nothing = code.constant(Value.NULL);
        code.at(attempt.span()).jump(Op.JUMP_IF_SAME, done, cleanup.pending, nothing);
        code.jump(Op.JUMP, jumps);

        // An error in the block itself takes the place of whatever was pending.
        int failure = code.newRegister();
        code.addHandler(new Handler(start, code.pc(), code.pc(), Operand.registerIndex(failure), true));
        code.emit(Op.RETHROW, cleanup.pending, failure);
        code.freeFrom(failure);

        code.place(jumps);
        for (int i = 0; i < cleanup.jumps.size(); i++) {
            Label other = new Label();
            code.jump(Op.JUMP_UNLESS_SAME, other, cleanup.pending, code.constant(Value.of(i)));
            if (cleanup.jumps.get(i) == Stmt.Kind.RETURN) {
                emitReturn(Operand.consumed(cleanup.returned));
            } else {
                emitLoopExit(cleanup.jumps.get(i));
            }
            code.place(other);
        }
        code.emit(Op.RETHROW, nothing, cleanup.pending);
        code.place(done);
    }

    void emitReturn(int value) {
        if (!divert(Stmt.Kind.RETURN, 0, value)) {
            function.statements.leaveUnobserved(0);
            function.emitReturn(value);
        }
    }

    /** Emits a {@code break} or a {@code continue}. */
    void emitLoopExit(Stmt.Kind jump) {
        Loops.Exits exits = function.loops.innermost();
        if (!divert(jump, exits.cleanups(), Variable.NONE)) {
            function.statements.leaveUnobserved(exits.unobservedDepth());
            function.names.blocks.releaseInside(exits.scope());
            code.jump(Op.JUMP, jump == Stmt.Kind.BREAK ? exits.onBreak() : exits.onContinue());
        }
    }

    /**
     * Sends a jump to the first {@code finally} on its way, and returns whether there is one. A jump out of such a block drops what
     * was pending there, unless that is the end of the task or of the program.
     *
     * @param outside how many of the statements are around the jump's target too
     */
    private boolean divert(Stmt.Kind jump, int outside, int value) {
        for (int i = cleanups.size() - 1; i >= outside; i--) {
            Cleanup cleanup = cleanups.get(i);
            if (cleanup.isRunning) {
                code.emit(Op.RETHROW, cleanup.pending, code.constant(Value.NULL));
                function.clear(cleanup.pending);
                function.clear(cleanup.returned);
                continue;
            }
            if (jump == Stmt.Kind.RETURN) {
                code.emit(Op.MOVE, cleanup.returned, value);
            }
            if (!cleanup.jumps.contains(jump)) {
                cleanup.jumps.add(jump);
            }
            for (int register = cleanup.pending + Operand.register(1);
                    register < code.top();
                    register += Operand.register(1)) {
                function.clear(register);
            }
            code.emit(Op.MOVE, cleanup.pending, code.constant(Value.of(cleanup.jumps.indexOf(jump))));
            function.statements.leaveUnobserved(cleanup.unobservedDepth);
            code.jump(Op.JUMP, cleanup.start);
            return true;
        }
        return false;
    }
}
