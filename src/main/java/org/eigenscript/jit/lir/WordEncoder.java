package org.eigenscript.jit.lir;

/**
 * What the encoders of targets with 32-bit instructions have in common. Their code is laid out by {@link WordCode}, and an
 * immediate that an instruction cannot hold goes into a register that the encoder keeps for itself.
 */
public abstract class WordEncoder implements Backend.Encoder {
    protected final WordCode code;

    private final int zero;
    private final int temporary;
    private final int floatTemporary;

    /**
     * @param nop the instruction that does nothing
     * @param zero the register that always reads as zero
     */
    protected WordEncoder(int nop, int zero, int temporary, int floatTemporary) {
        code = new WordCode(nop);
        this.zero = zero;
        this.temporary = temporary;
        this.floatTemporary = floatTemporary;
    }

    /** Puts any 64 bits in a register of either class. */
    protected abstract void constant(int register, long bits);

    /** Copies between two different registers, each of either class. */
    protected abstract void copy(int to, int from);

    @Override
    public final byte[] finish() {
        return code.finish();
    }

    @Override
    public final int offsetOf(int label) {
        return code.offsetOf(label);
    }

    protected final void move(int to, int from) {
        if (to != from) {
            copy(to, from);
        }
    }

    /** The second operand, in a general register. */
    protected final int second(Instruction i) {
        return hasImmediate(i) && i.immediate == 0 ? zero : second(i, temporary);
    }

    protected final int secondFloat(Instruction i) {
        return second(i, floatTemporary);
    }

    private int second(Instruction i, int spare) {
        if (!hasImmediate(i)) {
            return i.b;
        }
        constant(spare, i.immediate);
        return spare;
    }

    /** Whether the second operand is the immediate rather than a register. */
    protected static boolean hasImmediate(Instruction i) {
        return i.b == Instruction.NONE;
    }

    /** Whether a multiplication can be a shift. */
    protected static boolean isByPowerOfTwo(Instruction i) {
        return hasImmediate(i) && Long.bitCount(i.immediate) == 1;
    }

    /** The bits of an immediate that a shift looks at. */
    protected static int shiftCount(Instruction i) {
        return (int) i.immediate & (Long.SIZE - 1);
    }
}
