package org.eigenscript.observer;

import org.eigenscript.heap.Heap;

/** The latest assignments of one name, by ordinal: a ring that grows to a fixed window. */
final class Occurrences {
    final Moments moments;

    private final int window;
    private long count;

    Occurrences(Heap heap, int window) {
        moments = new Moments(heap);
        this.window = window;
    }

    void add(Moments from, int row) {
        if (count < window) {
            moments.grow();
        }
        count++;
        from.copy(row, moments, row(count));
    }

    /** The ordinal of the latest assignment; the first is 1. */
    long latest() {
        return count;
    }

    long oldest() {
        return count - moments.size() + 1;
    }

    /** The row of an ordinal from {@link #oldest} to {@link #latest}. */
    int row(long ordinal) {
        return (int) ((ordinal - 1) % window);
    }
}
