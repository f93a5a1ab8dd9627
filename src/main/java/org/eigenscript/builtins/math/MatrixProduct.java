package org.eigenscript.builtins.math;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;

/**
 * Multiplies matrices in blocks that fit the processor's cache.
 *
 * <p>Each sum takes its terms in order, so blocking changes no digit. The block is copied into arrays because HotSpot
 * turns loops over those into vector instructions. All three buffers are held, so other threads may collect meanwhile.
 */
final class MatrixProduct {
    private static final int BLOCK_ROWS = 64;
    private static final int BLOCK_COLUMNS = 512;

    /** With fewer rows on the left, or fewer columns on the right, copying a block costs more than it saves. */
    private static final int WORTH_COPYING = 8;

    private MatrixProduct() {}

    /** @param product zeros, with the rows of {@code a} and the columns of {@code b} */
    static void multiply(Caller caller, String builtin, Matrix a, Matrix b, Matrix product) {
        Heap heap = caller.heap();
        if (b.columns() < WORTH_COPYING) {
            for (int row = 0; row < a.rows(); row++) {
                multiplyNarrowRow(heap, a, b, product, row);
            }
        } else if (a.rows() < WORTH_COPYING) {
            for (int row = 0; row < a.rows(); row++) {
                multiplyRow(heap, a, b, product, row);
            }
        } else {
            multiplyBlocks(heap, a, b, product);
        }
        // No script sees the product before this, so the sums could pass through infinity and NaN.
        long numbers = product.buffer();
        MathFlags flags = caller.mathFlags();
        for (int i = 0, size = product.size(); i < size; ) {
            for (int stretch = heap.nextStretch(i, size); i < stretch; i++) {
                double sum = Buffers.get(numbers, i);
                if (Double.isNaN(sum)) {
                    throw MathBuiltins.outOfDomain(
                            caller, builtin + ": a sum overflowed both ways, and is not a number");
                }
                Buffers.set(numbers, i, flags.clamp(sum));
            }
        }
    }

    /** With few columns, each sum stays in a register until it is done. */
    private static void multiplyNarrowRow(Heap heap, Matrix a, Matrix b, Matrix product, int row) {
        long factors = a.address(row);
        long stride = (long) b.columns() * Double.BYTES;
        for (int column = 0; column < b.columns(); column++) {
            heap.checkStopAndYield();
            long terms = b.address(0) + (long) column * Double.BYTES;
            double sum = 0;
            for (int k = 0, count = b.rows(); k < count; k++) {
                sum += Memory.getDouble(factors + (long) k * Double.BYTES) * Memory.getDouble(terms + k * stride);
            }
            setSum(product, row, column, sum);
        }
    }

    private static void multiplyRow(Heap heap, Matrix a, Matrix b, Matrix product, int row) {
        int k = 0;
        for (; k + 4 <= b.rows(); k += 4) {
            heap.checkStopAndYield();
            addFourRowsInPlace(a, row, b, k, product.address(row));
        }
        for (; k < b.rows(); k++) {
            heap.checkStopAndYield();
            double factor = a.get(row, k);
            for (int column = 0; column < b.columns(); column++) {
                setSum(product, row, column, product.get(row, column) + factor * b.get(k, column));
            }
        }
    }

    private static void addFourRowsInPlace(Matrix a, int row, Matrix b, int k, long sums) {
        double a0 = a.get(row, k);
        double a1 = a.get(row, k + 1);
        double a2 = a.get(row, k + 2);
        double a3 = a.get(row, k + 3);
        long b0 = b.address(k);
        long b1 = b.address(k + 1);
        long b2 = b.address(k + 2);
        long b3 = b.address(k + 3);
        for (int i = 0, count = b.columns(); i < count; i++) {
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

    private static void multiplyBlocks(Heap heap, Matrix a, Matrix b, Matrix product) {
        double[] sums = new double[Math.min(BLOCK_COLUMNS, b.columns())];
        double[][] block = new double[Math.min(BLOCK_ROWS, b.rows())][sums.length];
        for (int left = 0, width; left < b.columns(); left += width) {
            width = Math.min(BLOCK_COLUMNS, b.columns() - left);
            for (int top = 0, height; top < b.rows(); top += height) {
                height = Math.min(BLOCK_ROWS, b.rows() - top);
                for (int k = 0; k < height; k++) {
                    load(b, top + k, left, block[k], width);
                }
                for (int row = 0; row < a.rows(); row++) {
                    heap.checkStopAndYield();
                    load(product, row, left, sums, width);
                    addBlock(a, row, top, block, height, sums, width);
                    store(product, row, left, sums, width);
                }
            }
        }
    }

    private static void addBlock(Matrix a, int row, int top, double[][] block, int height, double[] sums, int width) {
        int k = 0;
        for (; k + 4 <= height; k += 4) {
            addFourRows(a, row, top, block, k, sums, width);
        }
        for (; k < height; k++) {
            double factor = a.get(row, top + k);
            double[] terms = block[k];
            for (int i = 0; i < width; i++) {
                sums[i] += factor * terms[i];
            }
        }
    }

    private static void addFourRows(Matrix a, int row, int top, double[][] block, int k, double[] sums, int width) {
        double a0 = a.get(row, top + k);
        double a1 = a.get(row, top + k + 1);
        double a2 = a.get(row, top + k + 2);
        double a3 = a.get(row, top + k + 3);
        double[] b0 = block[k];
        double[] b1 = block[k + 1];
        double[] b2 = block[k + 2];
        double[] b3 = block[k + 3];
        for (int i = 0; i < width; i++) {
            sums[i] = sums[i] + a0 * b0[i] + a1 * b1[i] + a2 * b2[i] + a3 * b3[i];
        }
    }

    private static void load(Matrix matrix, int row, int left, double[] numbers, int width) {
        for (int i = 0; i < width; i++) {
            numbers[i] = matrix.get(row, left + i);
        }
    }

    private static void store(Matrix matrix, int row, int left, double[] numbers, int width) {
        for (int i = 0; i < width; i++) {
            setSum(matrix, row, left + i, numbers[i]);
        }
    }

    /** An unfinished sum can be NaN, which a buffer's own setter is not for. */
    private static void setSum(Matrix product, int row, int column, double sum) {
        Memory.putDouble(product.address(row) + (long) column * Double.BYTES, sum);
    }
}
