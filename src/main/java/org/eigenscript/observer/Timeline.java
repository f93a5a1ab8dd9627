package org.eigenscript.observer;

import java.util.Arrays;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.Value;

/**
 * The assignments of one name that a question about a line can still reach. Such a question wants the latest
 * assignment at or above the line, so each assignment retires the earlier ones on its own line and below. What remains
 * is in line order, and never outnumbers the lines that assign the name.
 */
final class Timeline {
    final Moments moments;

    private long count;

    /** Every line that ever assigned the name, in order, and how often each did. */
    private int[] lines = new int[0];

    private long[] counts = new long[0];

    Timeline(Heap heap) {
        moments = new Moments(heap);
    }

    /** Adds an assignment with no snapshot, and returns its row. */
    int add(long value, int line, long serial) {
        int size = moments.size();
        int row = size;
        while (row > 0 && moments.number(row - 1, Moments.LINE) >= line) {
            row--;
        }
        if (row == size) {
            moments.grow();
        }
        moments.set(row, Moments.PREVIOUS, size == 0 ? Value.NULL : moments.get(size - 1, Moments.VALUE));
        moments.set(row, Moments.VALUE, value);
        moments.set(row, Moments.ENTROPY, Value.NULL);
        moments.set(row, Moments.CHANGE, Value.NULL);
        moments.set(row, Moments.LINE, Value.of(line));
        moments.set(row, Moments.SERIAL, Value.of((double) serial));
        moments.truncate(row + 1);
        tally(line);
        return row;
    }

    private void tally(int line) {
        int place = Arrays.binarySearch(lines, line);
        if (place < 0) {
            place = -place - 1;
            int later = lines.length - place;
            lines = Arrays.copyOf(lines, lines.length + 1);
            counts = Arrays.copyOf(counts, lines.length);
            System.arraycopy(lines, place, lines, place + 1, later);
            System.arraycopy(counts, place, counts, place + 1, later);
            lines[place] = line;
            counts[place] = 0;
        }
        counts[place]++;
        count++;
    }

    /** How many assignments were ever added. */
    long count() {
        return count;
    }

    /** How many of them were at or above a line. */
    long countThrough(int line) {
        long total = 0;
        for (int i = 0; i < lines.length && lines[i] <= line; i++) {
            total += counts[i];
        }
        return total;
    }

    /** The row of the latest assignment at or above a line, or -1. */
    int find(int line) {
        int low = 0;
        int high = moments.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (moments.number(middle, Moments.LINE) <= line) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }
}
