package org.eigenscript.observer;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;

/**
 * A table of remembered assignments. It lives in one heap list, so the edge table covers the values that it keeps.
 * Fields are script values; reads are borrowed.
 */
final class Moments {
    static final int VALUE = 0;

    /** The value that the assignment before this one stored. */
    static final int PREVIOUS = 1;

    /** Null, like {@link #CHANGE}, unless the assignment was observed while snapshots were armed. */
    static final int ENTROPY = 2;

    static final int CHANGE = 3;
    static final int LINE = 4;

    /** The assignment's place among all that the history recorded. */
    static final int SERIAL = 5;

    private static final int FIELDS = 6;

    private final Heap heap;
    private final long list;

    Moments(Heap heap) {
        this.heap = heap;
        list = Lists.create(heap, 0);
    }

    int size() {
        return Lists.size(list) / FIELDS;
    }

    long get(int row, int field) {
        return Lists.get(list, row * FIELDS + field);
    }

    double number(int row, int field) {
        return Value.number(get(row, field));
    }

    /** Stores a borrowed value. */
    void set(int row, int field, long value) {
        Lists.set(heap, list, row * FIELDS + field, heap.retain(value));
    }

    /** Adds a row of nulls, whole or not at all. */
    void grow() {
        Lists.reserve(heap, list, (long) Lists.size(list) + FIELDS);
        for (int field = 0; field < FIELDS; field++) {
            Lists.add(heap, list, Value.NULL);
        }
    }

    void truncate(int rows) {
        Lists.truncate(heap, list, rows * FIELDS);
    }

    void copy(int row, Moments to, int toRow) {
        for (int field = 0; field < FIELDS; field++) {
            to.set(toRow, field, get(row, field));
        }
    }

    /** Borrowed; whoever ends the history releases it. */
    long list() {
        return list;
    }
}
