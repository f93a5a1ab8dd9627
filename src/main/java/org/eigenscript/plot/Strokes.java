package org.eigenscript.plot;

import java.util.Arrays;
import java.util.BitSet;

/** Points on a surface, each of which either starts a line or continues one. */
final class Strokes {
    private double[] places = new double[64];
    private final BitSet starts = new BitSet();
    private int size;

    void move(double x, double y) {
        starts.set(size);
        line(x, y);
    }

    void line(double x, double y) {
        if (2 * size == places.length) {
            places = Arrays.copyOf(places, 2 * places.length);
        }
        places[2 * size] = x;
        places[2 * size + 1] = y;
        size++;
    }

    /** Adds a straight line of its own. */
    Strokes segment(double fromX, double fromY, double toX, double toY) {
        move(fromX, fromY);
        line(toX, toY);
        return this;
    }

    int size() {
        return size;
    }

    boolean isStart(int index) {
        return starts.get(index);
    }

    double x(int index) {
        return places[2 * index];
    }

    double y(int index) {
        return places[2 * index + 1];
    }
}
