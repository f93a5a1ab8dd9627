package org.eigenscript.platform.math;

/**
 * Natural logarithms.
 *
 * <p>With x = 2^e * m and c the grid point nearest to m, log(x) = e * ln(2) + log(c) + log(1 + r), where r = (m - c) / c
 * is tiny.
 */
final class Logarithms {
    static final double LN_2_HIGH = 0x1.62e42fefa39efp-1;
    static final double LN_2_LOW = 0x1.abc9e3b39803fp-56;

    private static final double[] TABLE = LogGrid.table(2, 0);

    private Logarithms() {}

    static double log(double x) {
        return x > 0 && x <= Double.MAX_VALUE ? wideLog(x).high() : Math.log(x);
    }

    /** About 68 bits of the logarithm of a positive, finite number. */
    static Wide wideLog(double x) {
        int e = LogGrid.exponent(x);
        double m = LogGrid.mantissa(x);
        int row = LogGrid.row(m);
        double c = LogGrid.point(row);
        double inverse = 1 / c;
        double r = (m - c) * inverse;
        double rLow = Math.fma(-r, c, m - c) * inverse;

        double step = Math.fma(-0.5 * r, r, r);
        double stepLow = Math.fma(-0.5 * r, r, r - step) + rLow * (1 - r) + fromCube(r);

        double whole = e * LN_2_HIGH;
        double base = whole + TABLE[2 * row];
        double baseLow = (whole - base) + TABLE[2 * row] + Math.fma(e, LN_2_HIGH, -whole) + e * LN_2_LOW;
        double high = base + step;
        return Wide.sum(high, (base - high) + step + (baseLow + TABLE[2 * row + 1]) + stepLow);
    }

    /** The series of log(1 + r) from its third term on. */
    private static double fromCube(double r) {
        double square = r * r;
        double late = 1.0 / 7 - r * (1.0 / 8) + square * (1.0 / 9);
        return square * r * (1.0 / 3 - r * 0.25 + square * (0.2 - r * (1.0 / 6)) + square * square * late);
    }
}
