package org.eigenscript.sandbox;

import static org.eigenscript.bytecode.Operand.consumed;

import java.util.Objects;
import java.util.function.Function;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Label;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.heap.values.Value;
import org.eigenscript.sandbox.Flow.Step;

/**
 * Keeps in registers which handlers are open, and how many {@code unobserved} blocks, for a flow that cannot tell. Each
 * depth of {@code try} has a landing pad, which takes its errors and passes them to the handler that a register names.
 * To the VM, any number of {@code unobserved} blocks are one.
 */
final class DynamicBlocks {
    private final ChunkBuilder code;
    private final int unobserved;

    /** By depth: the order of the {@code TRY_BEGIN}, the blocks that were open at it, and the pc of the pad. */
    private final int[] begunAt = new int[Flow.MAX_TRIES];

    private final int[] unobservedAt = new int[Flow.MAX_TRIES];
    private final int[] pads = new int[Flow.MAX_TRIES];

    /** The register in which a pad gets its error. */
    private int error;

    DynamicBlocks(ChunkBuilder code) {
        this.code = code;
        unobserved = code.newRegister();
        for (int depth = 0; depth < Flow.MAX_TRIES; depth++) {
            begunAt[depth] = code.newRegister();
            unobservedAt[depth] = code.newRegister();
        }
    }

    private int number(int value) {
        return code.constant(Value.of(value));
    }

    /** Emits the pads too, so that they jump forward. */
    void enterCall(Flow flow, OperandStack stack, Function<Step, Label> target, WorkLimit output) {
        Label start = new Label();
        code.emit(Op.MOVE, unobserved, number(0));
        code.jump(Op.JUMP, start);
        error = code.newRegister();
        for (int depth = 0; depth < Flow.MAX_TRIES; depth++) {
            pads[depth] = code.pc();
            for (Step step : flow.steps) {
                if (step.instruction.op == StackOp.TRY_BEGIN && step.context.tries() == depth) {
                    int pc = code.pc();
                    passOn(step, stack, target.apply(step));
                    output.spend(code.pc() - pc);
                }
            }
        }
        code.freeFrom(error);
        code.place(start);
    }

    private void passOn(Step begin, OperandStack stack, Label handler) {
        int depth = begin.context.tries();
        int top = stack.at(Objects.requireNonNull(begin.target).instruction.height - 1);
        Label other = new Label();
        code.jump(Op.JUMP_UNLESS_SAME, other, begunAt[depth], number(begin.order));
        for (int above = top + Operand.register(1); above < error; above += Operand.register(1)) {
            code.emit(Op.MOVE, above, code.constant(Value.NULL));
        }
        code.emit(Op.MOVE, top, consumed(error));
        code.emit(Op.MOVE, unobserved, unobservedAt[depth]);
        if (begin.context.unobserved() > 0) {
            code.emit(Op.UNOBSERVE, 1);
        }
        code.jump(Op.JUMP, handler);
        code.place(other);
    }

    /** The handler for the code between two pcs, which lies inside a number of tries. */
    Handler handler(int from, int to, int tries) {
        return new Handler(from, to, pads[tries - 1], Operand.registerIndex(error));
    }

    void beginTry(Step step) {
        code.emit(Op.MOVE, begunAt[step.context.tries()], number(step.order));
        code.emit(Op.MOVE, unobservedAt[step.context.tries()], unobserved);
    }

    void beginUnobserved() {
        code.emit(Op.ADD, unobserved, unobserved, number(1));
    }

    void endUnobserved(Label stillOpen) {
        code.emit(Op.SUBTRACT, unobserved, unobserved, number(1));
        code.jump(Op.JUMP_IF, stillOpen, unobserved);
    }
}
