package org.eigenscript.bytecode;

import org.eigenscript.heap.values.Value;

/** How large the numbers of some code have been. The smaller they are, the fewer results need a check for overflow. */
public enum Magnitude {
    /** Up to about 1e30, so that a product of ten is finite. */
    MODERATE(100),

    /** Up to about 1e102, so that a product of three is. */
    LARGE(340),

    ANY(1024);

    /** Each number is less than two to this power. */
    public final int exponent;

    public final double largest;

    Magnitude(int exponent) {
        this.exponent = exponent;
        largest = Math.min(Value.CEILING, Math.nextDown(Math.scalb(1.0, exponent)));
    }

    public static Magnitude of(double number) {
        return Math.abs(number) <= MODERATE.largest ? MODERATE : Math.abs(number) <= LARGE.largest ? LARGE : ANY;
    }

    public Magnitude or(Magnitude other) {
        return other.exponent > exponent ? other : this;
    }
}
