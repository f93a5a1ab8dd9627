package org.eigenscript.platform.math;

/** Splits a positive, finite number into 2^e * m, and tabulates logarithms at a grid of points that m lies near. */
final class LogGrid {
    /** Grid points per unit. The grid spans [0.75, 1.5], so that nothing cancels near x = 1. */
    private static final int GRID = 128;

    private static final int FIRST_POINT = GRID * 3 / 4;
    private static final int LAST_POINT = GRID * 3 / 2;

    private static final long FIRST_POINT_BITS = Double.doubleToRawLongBits((double) FIRST_POINT / GRID);
    private static final long FRACTION_BITS = (1L << 52) - 1;

    private LogGrid() {}

    static int exponent(double x) {
        return (int) (aboveFirstPoint(x) >> 52);
    }

    static double mantissa(double x) {
        return Double.longBitsToDouble(FIRST_POINT_BITS + (aboveFirstPoint(x) & FRACTION_BITS));
    }

    /** A subnormal number gets the bits that it would have if exponents went on downwards. */
    private static long aboveFirstPoint(double x) {
        long bits = x < Double.MIN_NORMAL
                ? Double.doubleToRawLongBits(x * 0x1p54) - (54L << 52)
                : Double.doubleToRawLongBits(x);
        return bits - FIRST_POINT_BITS;
    }

    /** The row of the point nearest to a mantissa. */
    static int row(double m) {
        return (int) (m * GRID + 0.5) - FIRST_POINT;
    }

    static double point(int row) {
        return (row + FIRST_POINT) * (1.0 / GRID);
    }

    /**
     * The high and low parts of scale * atanh((c - 1) / (c + 1)) for each point c, to about 90 bits. A scale of 2 gives
     * natural logarithms.
     */
    static double[] table(double scaleHigh, double scaleLow) {
        double[] table = new double[2 * (LAST_POINT - FIRST_POINT + 1)];
        for (int point = FIRST_POINT; point <= LAST_POINT; point++) {
            double above = point - GRID;
            double below = point + GRID;
            double term = scaleHigh;
            double termLow = scaleLow;
            double high = 0;
            double low = 0;
            // Each term is the last one times a ratio of integers that doubles hold exactly.
            double numerator = above;
            double denominator = below;
            for (int odd = 1; Math.abs(term) > 0x1p-96; odd += 2) {
                double product = term * numerator;
                double productLow = Math.fma(term, numerator, -product) + termLow * numerator;
                term = product / denominator;
                termLow = (Math.fma(-term, denominator, product) + productLow) / denominator;
                low += Wide.roundedOff(high, term, high + term) + termLow;
                high += term;
                numerator = above * above * odd;
                denominator = below * below * (odd + 2);
            }
            table[2 * (point - FIRST_POINT)] = high;
            table[2 * (point - FIRST_POINT) + 1] = low;
        }
        return table;
    }
}
