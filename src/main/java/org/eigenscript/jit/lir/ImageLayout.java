package org.eigenscript.jit.lir;

import org.eigenscript.heap.alloc.SharedCounts;

/**
 * The form in which the machine-code interpreter reads a chunk. An image has a word of eight bytes for each int of the bytecode.
 *
 * <pre>
 *                 low half                        high half
 *   opcode      | the address of the instruction's handler                    |
 *   constant    | the value                                                   |
 *   register    | its index                     | in a call: the pc, in the result's word; the stride, in the callee's
 *   integer     | the integer; a field's position; a loop's chunk             |
 *   site        | the one shape, chunk or builtin that it has met, or a mask  |
 *   jump target | its distance in bytes         | a byte for "jumped", a byte for "fell through"
 *   count       | masks: constant and consumed  | in a call: how often it has called
 * </pre>
 */
public final class ImageLayout {
    public static final int HIGH_HALF = Integer.BYTES;
    public static final int JUMPED = HIGH_HALF;
    public static final int FELL_THROUGH = JUMPED + 1;

    /** The most variadic operands that a handler takes. Each has a bit in both masks. */
    public static final int MAX_VARIADIC = 15;

    public static final int CONSUMED_SHIFT = MAX_VARIADIC + 1;

    /** In the mask of consumed operands: the callee. */
    public static final int CALLEE_BIT = MAX_VARIADIC;

    private ImageLayout() {}

    /** The bit of a shape in a site's mask is the top six bits of its value times this. That of a chunk is its peer's number. */
    public static final long SHAPE_MULTIPLIER = SharedCounts.MULTIPLIER;

    public static final int SHAPE_SHIFT = Long.SIZE - 6;

    public static int offset(int word) {
        return word * Long.BYTES;
    }
}
