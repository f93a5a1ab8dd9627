package org.eigenscript.tasks;

import org.eigenscript.heap.Heap;

/** A first-in, first-out queue of owned values. */
final class ValueQueue {
    private static final long[] EMPTY = {};

    private long[] ring = EMPTY;
    private int head;
    private int size;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Borrowed. */
    long get(int index) {
        return ring[(head + index) & (ring.length - 1)];
    }

    /** The value is owned; the queue keeps it. */
    void add(long value) {
        if (size == ring.length) {
            long[] larger = new long[Math.max(2, 2 * size)];
            for (int i = 0; i < size; i++) {
                larger[i] = get(i);
            }
            ring = larger;
            head = 0;
        }
        ring[(head + size++) & (ring.length - 1)] = value;
    }

    long remove() {
        long value = get(0);
        head = (head + 1) & (ring.length - 1);
        size--;
        return value;
    }

    void releaseAll(Heap heap) {
        while (!isEmpty()) {
            heap.release(remove());
        }
        ring = EMPTY;
    }
}
