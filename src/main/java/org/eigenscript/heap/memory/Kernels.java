package org.eigenscript.heap.memory;

/**
 * Loops over raw memory in the processor's vector instructions. They are fast from their first call, which Java is not.
 *
 * <p>Not every host has them, so each caller has a loop of its own that gives the same bits. A kernel that returns a count has
 * done that much from the start, and leaves the rest, and every unusual case, to that loop. None checks for a stop. Strides and
 * counts are in items.
 */
public interface Kernels {
    /** A product is made in tiles of so many rows and columns. */
    int TILE_ROWS = 4;

    int TILE_COLUMNS = 8;

    /** A bit of {@code fixed} in {@link #map}: that operand is no address, but the one value that goes with every item. */
    int FIXED_X = 1;

    int FIXED_Y = 2;

    /** What {@link #map} makes of x, y and its factor. */
    enum Formula {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        /** Of x. */
        SQUARE_ROOT,
        /** x * factor + 0 where x is negative, and otherwise x. */
        RECTIFY,
        /** x - factor * y. */
        DESCEND
    }

    /** Stores results for as long as they are script numbers. Any other value reads as a NaN, so it ends the run too. */
    int map(Formula formula, long x, long y, long to, int count, int fixed, double factor);

    /** Passes over doubles that are script numbers. */
    int skipNumbers(long values, int count);

    /** Copies them. */
    int copyNumbers(long from, int count, long to);

    /** Passes over some of {@code places} at which a needle cannot start. The text must have room for it at each. */
    int skipToNeedle(long text, int places, long needle, int length);

    /** Passes over bytes that are not in a set, which {@link #byteSet} has made. */
    int skipToSet(long text, int count, long[] set);

    /**
     * Adds the product of a and b to c. Each sum takes its terms in order, and rounds each product.
     *
     * @param rows 1 or {@link #TILE_ROWS}
     * @param tileStep from the start of one tile's columns in b to that of the next
     */
    void addProduct(
            long a,
            int strideA,
            long b,
            int strideB,
            int tileStep,
            long c,
            int strideC,
            int rows,
            int depth,
            int columns);

    /** Copies one tile's columns of some rows, so that they lie close together. */
    void packColumns(long from, int stride, long to, int rows);

    /** Writes {@link #TILE_ROWS} rows as columns, and returns how many of their items it has done. */
    int transpose(long from, int stride, long to, int strideTo, int columns);

    /** For each half of the bytes and each low nibble, a byte with a bit for each high nibble. */
    static long[] byteSet(boolean[] members) {
        long[] set = new long[4];
        for (int value = 0; value < members.length; value++) {
            if (members[value]) {
                set[value >> 7 << 1 | (value >> 3 & 1)] |= 1L << ((value & 7) * Byte.SIZE + (value >> 4 & 7));
            }
        }
        return set;
    }
}
