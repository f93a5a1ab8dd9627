package org.eigenscript.bytecode;

/**
 * How an instruction names a value. A register is its byte offset in the frame, and a constant is the complement of its
 * index. An instruction borrows a register, unless the low bit says that it consumes it: it then drops the register's
 * reference once it has succeeded, so a temporary never outlives its use.
 */
public final class Operand {
    private static final int CONSUME = 1;

    private Operand() {}

    public static int register(int index) {
        return index * Long.BYTES;
    }

    public static int constant(int index) {
        return ~index;
    }

    public static boolean isConstant(int operand) {
        return operand < 0;
    }

    public static int constantIndex(int operand) {
        return ~operand;
    }

    public static int registerIndex(int operand) {
        return operand / Long.BYTES;
    }

    public static int offset(int operand) {
        return operand & ~CONSUME;
    }

    public static boolean isConsumed(int operand) {
        return (operand & (Integer.MIN_VALUE | CONSUME)) == CONSUME;
    }

    public static int consumed(int register) {
        return register | CONSUME;
    }

    /** The same value, left in place for a later instruction. */
    public static int borrowed(int operand) {
        return isConstant(operand) ? operand : offset(operand);
    }
}
