package org.eigenscript.bytecode;

import java.util.Arrays;

/** The distinct constants of a chunk, numbered in the order of their arrival. It owns none of them. */
final class ConstantPool {
    private static final int FIRST_CAPACITY = 8;
    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private long[] values = new long[FIRST_CAPACITY];
    private int size;

    /** An open-addressed table, at most half full, of indexes plus one. */
    private int[] table = new int[2 * FIRST_CAPACITY];

    int size() {
        return size;
    }

    long get(int index) {
        return values[index];
    }

    /** The index of a value, which is added if it is new. */
    int indexOf(long value) {
        int place = place(value);
        if (table[place] == 0) {
            if (size == values.length) {
                grow();
                place = place(value);
            }
            values[size++] = value;
            table[place] = size;
        }
        return table[place] - 1;
    }

    private int place(long value) {
        int mask = table.length - 1;
        int place = (int) ((value * MULTIPLIER) >>> Long.numberOfLeadingZeros(mask));
        while (table[place] != 0 && values[table[place] - 1] != value) {
            place = (place + 1) & mask;
        }
        return place;
    }

    private void grow() {
        values = Arrays.copyOf(values, 4 * size);
        table = new int[2 * values.length];
        for (int index = 0; index < size; index++) {
            table[place(values[index])] = index + 1;
        }
    }

    long[] toArray() {
        return Arrays.copyOf(values, size);
    }
}
