package org.eigenscript.builtins.math;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;

/** A product in Java. A block of b that many rows will use is copied into arrays, because HotSpot vectorises loops over those. */
final class RowProduct extends MatrixProduct {
    private static final int BLOCK_ROWS = 64;
    private static final int BLOCK_COLUMNS = 512;

    /** With fewer rows on the left, or fewer columns on the right, copying a block costs more than it saves. */
    private static final int WORTH_COPYING = 8;

    RowProduct(Heap heap, Matrix a, Matrix b, Matrix product) {
        super(heap, a, b, product, BLOCK_COLUMNS);
    }

    @Override
    double nanosPerTerm() {
        return 0.3;
    }

    @Override
    void addPatch(int top, int bottom, int left, int width) {
        if (width >= WORTH_COPYING && bottom - top >= WORTH_COPYING) {
            addBlocks(top, bottom, left, width);
            return;
        }
        for (int row = top; row < bottom; row++) {
            int k = 0;
            for (; width >= WORTH_COPYING && k + 4 <= b.rows() && goesOn(); k += 4) {
                addFourRowsInPlace(row, k, left, width);
            }
            for (int column = left; k < b.rows() && column < left + width && goesOn(); column++) {
                finishSum(row, k, column);
            }
        }
    }

    /** The sum stays in a register until it is done. */
    private void finishSum(int row, int first, int column) {
        long factors = a.address(row);
        long terms = b.address(0, column);
        long stride = (long) b.columns() * Double.BYTES;
        double sum = product.get(row, column);
        for (int k = first, count = b.rows(); k < count; k++) {
            sum += Memory.getDouble(factors + (long) k * Double.BYTES) * Memory.getDouble(terms + k * stride);
        }
        Memory.putDouble(product.address(row, column), sum);
    }

    private void addFourRowsInPlace(int row, int k, int left, int width) {
        double a0 = a.get(row, k);
        double a1 = a.get(row, k + 1);
        double a2 = a.get(row, k + 2);
        double a3 = a.get(row, k + 3);
        long b0 = b.address(k, left);
        long b1 = b.address(k + 1, left);
        long b2 = b.address(k + 2, left);
        long b3 = b.address(k + 3, left);
        long sums = product.address(row, left);
        for (int i = 0; i < width; i++) {
            long at = (long) i * Double.BYTES;
            Memory.putDouble(
                    sums + at,
                    Memory.getDouble(sums + at)
                            + a0 * Memory.getDouble(b0 + at)
                            + a1 * Memory.getDouble(b1 + at)
                            + a2 * Memory.getDouble(b2 + at)
                            + a3 * Memory.getDouble(b3 + at));
        }
    }

    private void addBlocks(int top, int bottom, int left, int width) {
        double[] sums = new double[width];
        double[][] block = new double[Math.min(BLOCK_ROWS, b.rows())][width];
        for (int first = 0, height; first < b.rows() && goesOn(); first += height) {
            height = Math.min(BLOCK_ROWS, b.rows() - first);
            for (int k = 0; k < height; k++) {
                load(b.address(first + k, left), block[k]);
            }
            for (int row = top; row < bottom && goesOn(); row++) {
                load(product.address(row, left), sums);
                addBlock(row, first, block, height, sums);
                store(product.address(row, left), sums);
            }
        }
    }

    private void addBlock(int row, int first, double[][] block, int height, double[] sums) {
        int k = 0;
        for (; k + 4 <= height; k += 4) {
            addFourRows(row, first, block, k, sums);
        }
        for (; k < height; k++) {
            double factor = a.get(row, first + k);
            double[] terms = block[k];
            for (int i = 0; i < sums.length; i++) {
                sums[i] += factor * terms[i];
            }
        }
    }

    private void addFourRows(int row, int first, double[][] block, int k, double[] sums) {
        double a0 = a.get(row, first + k);
        double a1 = a.get(row, first + k + 1);
        double a2 = a.get(row, first + k + 2);
        double a3 = a.get(row, first + k + 3);
        double[] b0 = block[k];
        double[] b1 = block[k + 1];
        double[] b2 = block[k + 2];
        double[] b3 = block[k + 3];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = sums[i] + a0 * b0[i] + a1 * b1[i] + a2 * b2[i] + a3 * b3[i];
        }
    }

    private static void load(long from, double[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Memory.getDouble(from + (long) i * Double.BYTES);
        }
    }

    /** An unfinished sum can be NaN, which a buffer's own setter is not for. */
    private static void store(long to, double[] numbers) {
        for (int i = 0; i < numbers.length; i++) {
            Memory.putDouble(to + (long) i * Double.BYTES, numbers[i]);
        }
    }
}
