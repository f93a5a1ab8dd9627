package org.eigenscript.heap;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** Passes quickly over values that are doubles, which need no reference count and are laid out as a buffer's numbers are. */
public final class NumberRuns {
    private static final int FILLED_SINGLY = 64;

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
            Kernels kernels =
                    Value.isDouble(Memory.getLong(from + offset)) ? heap.space().kernels(stretch - done) : null;
            done += copyStretch(kernels, from + offset, to + offset, stretch - done);
        }
        return done;
    }

    /** Copies the first items of a list, one after another, for as long as they are short lists of so many doubles. Returns how many. */
    public static int copyRows(Heap heap, long list, int rows, int columns, long to) {
        Kernels kernels = columns < Kernels.TILE_COLUMNS ? null : heap.space().kernels((long) rows * columns);
        long items = Lists.items(list);
        long bytes = (long) columns * Long.BYTES;
        int done = 0;
        for (; done < rows && columns <= Heap.STEPS_PER_CHECK; done++) {
            heap.checkStop();
            long row = Memory.getLong(items + (long) done * Long.BYTES);
            if (!Value.isList(row)
                    || Lists.size(row) != columns
                    || copyStretch(kernels, Lists.items(row), to + done * bytes, columns) < columns) {
                break;
            }
        }
        return done;
    }

    private static int copyStretch(@Nullable Kernels kernels, long from, long to, int count) {
        long at = kernels == null ? 0 : kernels.copyNumbers(from, count, to);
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

    /** Fills an empty list that has room, and that no object holds yet, with the integers from a start on, a step apart. */
    public static void fillWithSteps(Heap heap, long list, int count, long start, long step) {
        long items = Lists.items(list);
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                Memory.putDouble(items + (long) i * Long.BYTES, (double) (start + i * step));
            }
        }
        Lists.adoptNumbers(list, count);
    }

    /** The same with copies of a value that needs no reference count. */
    public static void fill(Heap heap, long list, int count, long value) {
        long items = Lists.items(list);
        int done = Math.min(count, FILLED_SINGLY);
        for (int i = 0; i < done; i++) {
            Memory.putLong(items + (long) i * Long.BYTES, value);
        }
        for (int more; done < count; done += more) {
            heap.checkStop();
            more = Math.min(Math.min(done, count - done), Heap.STEPS_PER_CHECK);
            Memory.copy(items, items + (long) done * Long.BYTES, (long) more * Long.BYTES);
        }
        Lists.adoptNumbers(list, count);
    }
}
