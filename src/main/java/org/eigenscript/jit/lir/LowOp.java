package org.eigenscript.jit.lir;

/**
 * The operations that a back end encodes. {@code d} is the result; {@code b} is the immediate where its register is
 * absent; an address is {@code a + index * width + offset}.
 */
public enum LowOp {
    LABEL,
    /** A label that is worth aligning. */
    LOOP_LABEL,
    JUMP,
    /** Copies bits, between any two registers. */
    MOVE,
    CONSTANT,
    /** Four bytes are extended with their sign, and one byte with zeros. */
    LOAD,
    /** Writes {@code b}. */
    STORE,
    /** Earlier loads take effect before any later load or store. */
    ORDER_LOADS,
    ADD,
    SUBTRACT,
    MULTIPLY,
    AND,
    OR,
    XOR,
    /** Shifts take their count modulo 64. */
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED,
    /** With the sign of {@code a}. {@code b} is not zero, and {@code a} is not the least integer. */
    REMAINDER,
    /** Jumps if the product does not fit. */
    MULTIPLY_CHECKED,
    /** From 32 bits. */
    SIGN_EXTEND,
    FLOAT_ADD,
    FLOAT_SUBTRACT,
    FLOAT_MULTIPLY,
    FLOAT_DIVIDE,
    FLOAT_SQRT,
    FLOAT_FLOOR,
    FLOAT_CEIL,
    FLOAT_ABS,
    FLOAT_NEGATE,
    INT_TO_FLOAT,
    /** Towards zero; the least integer for anything out of range. {@code a} is never NaN. */
    FLOAT_TO_INT,
    /** Cheaper, for a result that will be checked: a NaN, or a number out of range, may give any integer. */
    FLOAT_TO_INT_IF_IN_RANGE,
    /** Jumps if the condition holds between {@code a} and {@code b}: as doubles, never NaN, if {@code a} is a float register. */
    BRANCH,
    /** {@code d} = 1 or 0, for the same test. */
    SET,
    /** Adds one to the four bytes at an address. */
    INCREMENT,
    /** Takes one from the four bytes at an address, and jumps if that leaves zero. */
    DECREMENT_JUMP_IF_ZERO,
    /** Atomically writes {@code b} if the address holds {@code d}, which it may destroy. */
    COMPARE_AND_SWAP,
    /** Jumps to the address stored at an address. */
    JUMP_INDIRECT,
    /** Calls the helper whose address is stored at an address. A helper calls nothing and keeps every register. */
    CALL_HELPER,
    RETURN_FROM_HELPER,
    /** Calls the address in {@code a}, whose code begins with {@link #SAVE_RETURN_ADDRESS}. */
    CALL,
    /** Moves the return address of a {@link #CALL} to an address, leaving the machine stack as it was before the call. */
    SAVE_RETURN_ADDRESS,
    /** Returns to the address stored at an address. */
    RETURN,
    /** The start of a C function of one pointer, which goes to the context register. */
    ENTER_FROM_C,
    /** Returns the immediate from that function. */
    RETURN_TO_C
}
