package org.eigenscript.builtins.math;

import static org.eigenscript.heap.memory.Kernels.TILE_COLUMNS;
import static org.eigenscript.heap.memory.Kernels.TILE_ROWS;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;

/** A product by {@link Kernels}. A block of b that many rows will use is packed, tile by tile, to fit the second-level cache. */
final class TileProduct extends MatrixProduct {
    private static final int BLOCK_COLUMNS = 128;
    private static final int BLOCK_ROWS = 256;

    /** Where a large b is read in place, it is this many rows at a time, which the processor can fetch ahead. */
    private static final int STREAMED_ROWS = 16;

    /** With fewer rows on the left, packing costs more than it saves. */
    private static final int WORTH_PACKING = 16;

    /** So many numbers stay in the first-level cache however they lie. */
    private static final int SMALL = 2048;

    private final Kernels kernels;

    TileProduct(Heap heap, Kernels kernels, Matrix a, Matrix b, Matrix product) {
        super(heap, a, b, product, BLOCK_COLUMNS);
        this.kernels = kernels;
    }

    @Override
    double nanosPerTerm() {
        return a.rows() < TILE_ROWS || b.columns() < TILE_COLUMNS ? 0.3 : 0.05;
    }

    @Override
    void addPatch(int top, int bottom, int left, int width) {
        boolean isCompact = b.size() <= SMALL || b.columns() <= 2 * TILE_COLUMNS;
        long packed = isCompact || bottom - top < WORTH_PACKING
                ? 0
                : Memory.allocate((long) Math.min(BLOCK_ROWS, b.rows()) * width * Double.BYTES);
        try {
            for (int k = 0, depth; k < b.rows() && goesOn(); k += depth) {
                depth = Math.min(isCompact || packed != 0 ? BLOCK_ROWS : STREAMED_ROWS, b.rows() - k);
                int whole = packed == 0 ? 0 : pack(k, depth, left, width, packed);
                addBlock(top, bottom, k, depth, left, whole, packed, TILE_COLUMNS, depth * TILE_COLUMNS);
                addBlock(
                        top,
                        bottom,
                        k,
                        depth,
                        left + whole,
                        width - whole,
                        b.address(k, left + whole),
                        b.columns(),
                        TILE_COLUMNS);
            }
        } finally {
            if (packed != 0) {
                Memory.free(packed);
            }
        }
    }

    /** Returns how many columns make whole tiles. */
    private int pack(int k, int depth, int left, int width, long packed) {
        int column = 0;
        for (; column + TILE_COLUMNS <= width; column += TILE_COLUMNS) {
            kernels.packColumns(
                    b.address(k, left + column), b.columns(), packed + (long) column * depth * Double.BYTES, depth);
        }
        return column;
    }

    private void addBlock(
            int top, int bottom, int k, int depth, int left, int width, long block, int stride, int tileStep) {
        for (int row = top, rows; row < bottom && width > 0; row += rows) {
            rows = bottom - row >= TILE_ROWS ? TILE_ROWS : 1;
            kernels.addProduct(
                    a.address(row, k),
                    a.columns(),
                    block,
                    stride,
                    tileStep,
                    product.address(row, left),
                    product.columns(),
                    rows,
                    depth,
                    width);
        }
    }
}
