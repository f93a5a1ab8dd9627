package org.eigenscript.builtins.math;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * An operation on values that lie one after another, in a buffer or a list. It goes on for as long as operands are doubles and
 * results are script numbers, and leaves the rest to its caller.
 *
 * @param x the address of the first operands, or with {@link Kernels#FIXED_X} the one value that stands for them all
 */
record Run(Operation operation, long x, long y, int fixed, double factor, long to) {
    private static final int ITEMS_PER_PART = 1 << 13;
    private static final double KERNEL_NANOS = 1;
    private static final double JAVA_NANOS = 8;

    /** Returns how many results it has stored, from the first on. It is no safepoint. */
    int store(Heap heap, int count) {
        Kernels kernels = operation.formula == null ? null : heap.space().kernels(count);
        if (count <= ITEMS_PER_PART) {
            return store(kernels, 0, count);
        }
        Parts parts = new Parts(heap, kernels, count);
        // In place, nothing may be stored after the first failure.
        double nanos = to == x ? 0 : count * (kernels == null ? JAVA_NANOS : KERNEL_NANOS);
        parts.doParts(Math.ceilDiv(count, ITEMS_PER_PART), nanos);
        return parts.stored;
    }

    private final class Parts extends SplitWork {
        private final @Nullable Kernels kernels;
        private volatile int stored;

        Parts(Heap heap, @Nullable Kernels kernels, int count) {
            super(heap);
            this.kernels = kernels;
            stored = count;
        }

        @Override
        void doPart(int part) {
            int first = part * ITEMS_PER_PART;
            int end = first + Math.min(stored - first, ITEMS_PER_PART);
            int reached = first < end ? store(kernels, first, end) : end;
            if (reached < end) {
                synchronized (this) {
                    stored = Math.min(stored, reached);
                }
            }
        }

        @Override
        void checkStop() {
            heap.checkStop();
        }
    }

    private int store(@Nullable Kernels kernels, int first, int end) {
        long stepX = (fixed & Kernels.FIXED_X) == 0 ? Double.BYTES : 0;
        long stepY = (fixed & Kernels.FIXED_Y) == 0 ? Double.BYTES : 0;
        int i = first;
        if (kernels != null && operation.formula != null) {
            long place = to + (long) i * Double.BYTES;
            i += kernels.map(operation.formula, x + i * stepX, y + i * stepY, place, end - i, fixed, factor);
        }
        for (; i < end; i++) {
            double left = Double.longBitsToDouble(stepX == 0 ? x : Memory.getLong(x + i * stepX));
            double right = Double.longBitsToDouble(stepY == 0 ? y : Memory.getLong(y + i * stepY));
            double result = operation.of(left, right, factor);
            if (!(Math.abs(result) <= Value.CEILING) || Double.isNaN(left) || Double.isNaN(right)) {
                break;
            }
            Memory.putDouble(to + (long) i * Double.BYTES, result);
        }
        return i;
    }
}
