package org.eigenscript.jit.handlers;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Types;
import org.eigenscript.jit.ir.HandlerShape;
import org.eigenscript.vm.library.Builtin;
import org.jspecify.annotations.Nullable;

/**
 * One hypothesis about an instruction, in the terms of {@link Feedback}. Its handlers check it, and leave whatever else they meet
 * to Java. There is one for each way of naming the operands.
 */
final class Case {
    final Op op;

    /** The {@link Types} of each value operand, the {@code U} included. */
    final int[] operands;

    int result = Types.ANY;

    /** The flags that the instruction is translated with. */
    int assumed;

    /** The flags that call for a later case. */
    int refused;

    int immediate;

    /** The conditional jump on the result that the handler also does. */
    @Nullable
    Op jump;

    Builtin.Intrinsic intrinsic = Builtin.Intrinsic.NONE;
    HandlerShape.Cache cache = HandlerShape.Cache.NONE;
    boolean trustsNumbers;
    int resultWidth = Feedback.FRACTION;

    /** A bit for each value operand that must be a constant. */
    int constants;

    /** For a jump: it goes to the head of a loop. */
    boolean isBackward;

    Case(Op op, int... operands) {
        this.op = op;
        this.operands = operands;
    }

    Case giving(int types) {
        result = types;
        return this;
    }

    /** Of the flags that matter to the instruction, it covers only those that it assumes. */
    Case assuming(int flags, int among) {
        assumed |= flags;
        refused |= among & ~flags;
        return this;
    }

    Case with(int value) {
        immediate = value;
        return this;
    }

    Case constant(int operand) {
        constants |= 1 << operand;
        return this;
    }

    /** How many of the operands are the variadic ones. */
    int count() {
        int count = operands.length;
        for (int word = 1; word < op.find('*'); word++) {
            count -= op.isValue(word) ? 1 : 0;
        }
        return op.isVariadic() ? count : 0;
    }

    int variant() {
        return switch (op) {
            case JUMP -> Variants.ofJump(isBackward);
            case CALL ->
                operands[0] == Types.BUILTIN && intrinsic == Builtin.Intrinsic.NONE
                        ? Variants.ofBuiltin(count())
                        : Variants.ofCall(intrinsic, (assumed & Feedback.MANY_TARGETS) == 0, count());
            case OBSERVE_LATER -> Variants.ofLate((assumed & Feedback.GENERIC) != 0, immediate);
            case GET_FIELD, SET_FIELD -> Variants.ofField(cache);
            default -> jump != null ? Variants.ofFused(jump) : Variants.of(op, count(), immediate);
        };
    }
}
