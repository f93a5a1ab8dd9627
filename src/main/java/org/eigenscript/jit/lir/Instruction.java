package org.eigenscript.jit.lir;

import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Origin;
import org.jspecify.annotations.Nullable;

/** One low-level operation. Its registers are virtual, from {@link Registers#COUNT} up, until they are allocated. */
public final class Instruction {
    public static final int NONE = -1;

    /** An immediate, or a part of an offset, that is known only once the frame's size is. */
    public enum Late {
        NOTHING,
        STRIDE_IN_OFFSET,
        STRIDE_IN_BOTH,
        STRIDE,
        EXTENT,
        SITE
    }

    public final LowOp op;
    public int d = NONE;
    public int a = NONE;
    public int b = NONE;
    public int index = NONE;
    public long immediate;
    public int offset;
    public int width = Long.BYTES;
    public Condition condition = Condition.EQUAL;
    public int label = NONE;

    public Late late = Late.NOTHING;

    /** Where a jump leaves the code, or where a call waits. */
    public @Nullable Site site;

    /** The bytecode that it stands for, where that is known. */
    public @Nullable Origin position;

    /** It forms a group with the one before: the allocator keeps all the group's registers fixed, so it may hold jumps. */
    public boolean glued;

    /** It is the label of a block, which only jumps reach. */
    public boolean startsBlock;

    /** It rarely runs, and is moved to the end. */
    public boolean cold;

    /** No register survives its group. */
    public boolean isCall;

    /** If it saves a virtual register where that is defined, the register; it is dropped unless the value is ever spilled. */
    public int saves = NONE;

    public Instruction(LowOp op) {
        this.op = op;
    }

    @Override
    public String toString() {
        return op + " d=" + d + " a=" + a + " b=" + b + " index=" + index + " #" + immediate + " +" + offset + " "
                + condition + " L" + label;
    }
}
