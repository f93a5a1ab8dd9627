package org.eigenscript.builtins.sort;

/** A stable sort of ints in any order, which the JDK offers only for objects. */
abstract class MergeSort {
    private static final int RUN = 8;

    /** Whether {@code a} must come before {@code b}. */
    abstract boolean precedes(int a, int b);

    /** Sorts a stretch of the items. The spare array is as long as theirs. */
    final void sort(int[] items, int[] spare, int from, int to) {
        if (to - from <= RUN) {
            insertionSort(items, from, to);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(items, spare, from, middle);
        sort(items, spare, middle, to);
        if (precedes(items[middle], items[middle - 1])) {
            merge(items, spare, from, middle, to);
        }
    }

    private void insertionSort(int[] items, int from, int to) {
        for (int next = from + 1; next < to; next++) {
            int item = items[next];
            int at = next;
            for (; at > from && precedes(item, items[at - 1]); at--) {
                items[at] = items[at - 1];
            }
            items[at] = item;
        }
    }

    private void merge(int[] items, int[] spare, int from, int middle, int to) {
        System.arraycopy(items, from, spare, from, middle - from);
        int left = from;
        int right = middle;
        int out = from;
        while (left < middle && right < to) {
            items[out++] = precedes(items[right], spare[left]) ? items[right++] : spare[left++];
        }
        System.arraycopy(spare, left, items, out, middle - left);
    }
}
