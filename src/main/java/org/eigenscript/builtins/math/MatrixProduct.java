package org.eigenscript.builtins.math;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.NumberRuns;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.vm.library.Caller;

/**
 * Multiplies matrices, a patch of the result at a time. Each sum takes its terms in order, so no digit depends on the way that the
 * work is divided, or on the processor. All three buffers are held, so other threads may collect meanwhile.
 */
abstract class MatrixProduct extends SplitWork {
    private static final int PATCH_ROWS = 512;

    final Matrix a;
    final Matrix b;
    final Matrix product;
    private final int patchColumns;

    MatrixProduct(Heap heap, Matrix a, Matrix b, Matrix product, int patchColumns) {
        super(heap);
        this.a = a;
        this.b = b;
        this.product = product;
        this.patchColumns = patchColumns;
    }

    /** Adds to the sums between two rows and two columns. */
    abstract void addPatch(int top, int bottom, int left, int width);

    /** Roughly the time for one term. */
    abstract double nanosPerTerm();

    /** @param product zeros, with the rows of {@code a} and the columns of {@code b} */
    static void multiply(Caller caller, String builtin, Matrix a, Matrix b, Matrix product) {
        Heap heap = caller.heap();
        long terms = (long) product.size() * b.rows();
        Kernels kernels = heap.space().kernels(terms);
        MatrixProduct work =
                kernels == null ? new RowProduct(heap, a, b, product) : new TileProduct(heap, kernels, a, b, product);
        work.doParts(work.patchesDown() * Math.ceilDiv(b.columns(), work.patchColumns), terms * work.nanosPerTerm());
        clamp(caller, builtin, product);
    }

    private int patchesDown() {
        return Math.ceilDiv(a.rows(), PATCH_ROWS);
    }

    @Override
    final void doPart(int part) {
        int top = part % patchesDown() * PATCH_ROWS;
        int left = part / patchesDown() * patchColumns;
        addPatch(top, top + Math.min(PATCH_ROWS, a.rows() - top), left, Math.min(patchColumns, b.columns() - left));
    }

    @Override
    final void checkStop() {
        heap.checkStopAndYield();
    }

    /** No script sees the product before this, so the sums could pass through infinity and NaN. */
    private static void clamp(Caller caller, String builtin, Matrix product) {
        Heap heap = caller.heap();
        for (int i = 0, size = product.size(); i < size; ) {
            int stretch = heap.nextStretch(i, size);
            i += NumberRuns.skip(heap, product.address(0, i), stretch - i);
            for (; i < stretch; i++) {
                double sum = product.get(0, i);
                if (Double.isNaN(sum)) {
                    throw MathBuiltins.outOfDomain(
                            caller, builtin + ": a sum overflowed both ways, and is not a number");
                }
                product.set(0, i, caller.mathFlags().clamp(sum));
            }
        }
    }
}
