package org.eigenscript.bytecode;

import java.util.Arrays;

/** An int for each pc, stored as the places where it changes. It is zero before the first. */
final class PcTable {
    private static final int[] EMPTY = {};

    private int[] pcs = EMPTY;
    private int[] values = EMPTY;
    private int size;

    /** Sets the value from a pc on. Pcs must not decrease. */
    void set(int pc, int value) {
        if (size > 0 && pcs[size - 1] == pc) {
            size--;
        }
        if (value == (size == 0 ? 0 : values[size - 1])) {
            return;
        }
        if (size == pcs.length) {
            pcs = Arrays.copyOf(pcs, Math.max(8, size * 2));
            values = Arrays.copyOf(values, pcs.length);
        }
        pcs[size] = pc;
        values[size++] = value;
    }

    void write(Packed.Writer out) {
        out.numbers(pcs, 0, size);
        out.numbers(values, 0, size);
    }

    void read(Packed.Reader in) {
        pcs = in.numbers();
        values = in.numbers();
        size = pcs.length;
    }

    int at(int pc) {
        int found = Arrays.binarySearch(pcs, 0, size, pc);
        int index = found >= 0 ? found : -found - 2;
        return index < 0 ? 0 : values[index];
    }
}
