package org.eigenscript.heap;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;

/** Passes quickly over values that are doubles, which need no reference count and are laid out as a buffer's numbers are. */
public final class NumberRuns {
    private NumberRuns() {}

    /** How many of the values at an address are script numbers, from the first on. It does not check for a stop. */
    public static int skip(Heap heap, long values, int count) {
        if (count == 0 || !isNumberAt(values)) {
            return 0;
        }
        Kernels kernels = heap.space().kernels(count);
        int done = kernels == null ? 0 : kernels.skipNumbers(values, count);
        while (done < count && isNumberAt(values + (long) done * Double.BYTES)) {
            done++;
        }
        return done;
    }

    private static boolean isNumberAt(long address) {
        return Math.abs(Memory.getDouble(address)) <= Value.CEILING;
    }

    /** Copies values for as long as they are doubles, and returns how many. */
    public static int copy(Heap heap, long from, long to, int count) {
        int done = 0;
        for (int stretch = 0; done == stretch && done < count; ) {
            stretch = done + Math.min(count - done, Heap.STEPS_PER_CHECK);
            if (done > 0) {
                heap.checkStop();
            }
            long offset = (long) done * Long.BYTES;
            done += copyStretch(heap, from + offset, to + offset, stretch - done);
        }
        return done;
    }

    private static int copyStretch(Heap heap, long from, long to, int count) {
        Kernels kernels = Value.isDouble(Memory.getLong(from)) ? heap.space().kernels(count) : null;
        long at = kernels == null ? 0 : kernels.map(Kernels.Formula.COPY, from, 0, to, count, Kernels.FIXED_Y, 0);
        long end = (long) count * Long.BYTES;
        for (at *= Long.BYTES; at < end; at += Long.BYTES) {
            long value = Memory.getLong(from + at);
            if (!Value.isDouble(value)) {
                break;
            }
            Memory.putLong(to + at, value);
        }
        return (int) (at >> 3);
    }
}
