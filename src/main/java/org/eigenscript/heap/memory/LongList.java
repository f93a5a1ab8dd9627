package org.eigenscript.heap.memory;

import java.util.Arrays;

/** A growable array of longs, for work lists. */
public final class LongList {
    private static final int KEPT_CAPACITY = 1 << 16;

    private long[] items = new long[16];
    private int size;

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public long get(int index) {
        return items[index];
    }

    public void set(int index, long item) {
        items[index] = item;
    }

    public void add(long item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    public long pop() {
        return items[--size];
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Empties the list and gives up an array that one big job left behind. */
    public void clear() {
        size = 0;
        if (items.length > KEPT_CAPACITY) {
            items = new long[KEPT_CAPACITY];
        }
    }

    public long[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
