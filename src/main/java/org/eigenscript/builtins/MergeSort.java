package org.eigenscript.builtins;

/** A stable sort of longs in any order, which the JDK offers only for objects. */
abstract class MergeSort {
    private static final int RUN = 8;

    /** The most items that are merged between two checks for a stop. */
    private static final int STRETCH = 1 << 16;

    /** Lets the sort be stopped, which leaves its array in no particular state. */
    abstract void checkStop();

    /** Whether {@code a} must come before {@code b}. */
    abstract boolean precedes(long a, long b);

    /** Returns the sorted items, in this array or another. */
    final long[] sort(long[] items) {
        int size = items.length;
        for (int start = 0; start < size; start += RUN) {
            if (start % STRETCH == 0) {
                checkStop();
            }
            insertionSort(items, start, Math.min(start + RUN, size));
        }
        long[] from = items;
        long[] to = size > RUN ? new long[size] : items;
        for (long width = RUN; width < size; width *= 2) {
            for (long start = 0; start < size; start += 2 * width) {
                if (start % STRETCH == 0) {
                    checkStop();
                }
                merge(from, to, (int) start, (int) Math.min(start + width, size), (int)
                        Math.min(start + 2 * width, size));
            }
            long[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    private void insertionSort(long[] items, int start, int end) {
        for (int next = start + 1; next < end; next++) {
            long item = items[next];
            int at = next;
            for (; at > start && precedes(item, items[at - 1]); at--) {
                items[at] = items[at - 1];
            }
            items[at] = item;
        }
    }

    private void merge(long[] from, long[] to, int start, int middle, int end) {
        int left = start;
        int right = middle;
        int out = start;
        if (right < end && precedes(from[right], from[middle - 1])) {
            while (left < middle && right < end) {
                int leftEnd = left + Math.min(STRETCH, middle - left);
                int rightEnd = right + Math.min(STRETCH, end - right);
                while (left < leftEnd && right < rightEnd) {
                    to[out++] = precedes(from[right], from[left]) ? from[right++] : from[left++];
                }
                if (end - start > STRETCH) {
                    checkStop();
                }
            }
        }
        System.arraycopy(from, left, to, out, middle - left);
        System.arraycopy(from, right, to, out + middle - left, end - right);
    }
}
