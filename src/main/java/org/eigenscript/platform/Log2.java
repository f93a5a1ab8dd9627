package org.eigenscript.platform;

import java.math.BigInteger;

/**
 * The correctly rounded base-2 logarithm.
 *
 * <p>With x = 2^e * m and c the grid point nearest to m, log2(x) = e + log2(c) + (2 / ln 2) * atanh(s), where s = (m -
 * c) / (m + c) is tiny. The sum is carried in a pair of doubles, high and low. About once in 10,000 calls its error
 * leaves the rounding in doubt, and long arithmetic decides.
 */
final class Log2 {
    /** Grid points per unit. The grid spans [0.75, 1.5], so that nothing cancels near x = 1. */
    private static final int GRID = 128;

    private static final int FIRST_POINT = GRID * 3 / 4;
    private static final int LAST_POINT = GRID * 3 / 2;

    /** 2 / ln 2. */
    private static final double SCALE_HIGH = 0x1.71547652b82fep1;

    private static final double SCALE_LOW = 0x1.777d0ffda0d24p-55;

    /** The series beyond s is below 2^-18.7 of the result and takes some 15 roundings of 2^-53 each. */
    private static final double RELATIVE_ERROR = 0x1p-67;

    /** The high and low parts of log2(c), for each grid point. */
    private static final double[] TABLE = table();

    private Log2() {}

    static double of(double x) {
        if (!(x > 0 && x <= Double.MAX_VALUE)) {
            return Math.log(x);
        }
        int shift = x < Double.MIN_NORMAL ? 54 : 0;
        long bits = Double.doubleToRawLongBits(shift == 0 ? x : x * 0x1p54);
        long power = (bits - Double.doubleToRawLongBits(0.75)) >> 52;
        double m = Double.longBitsToDouble(bits - (power << 52));
        int e = (int) power - shift;
        int point = (int) (m * GRID + 0.5);
        double c = point * (1.0 / GRID);

        double difference = m - c;
        double sum = m + c;
        double inverse = 1 / sum;
        double s = difference * inverse;
        double sLow = (Math.fma(-s, sum, difference) - s * roundedOff(m, c, sum)) * inverse;
        double square = s * s;
        double series = 1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7 + square * (1.0 / 9)));
        double rest = sLow + square * (sLow + s * series);
        double step = SCALE_HIGH * s;
        double stepLow = Math.fma(SCALE_HIGH, s, -step) + SCALE_LOW * s + SCALE_HIGH * rest;

        int row = 2 * (point - FIRST_POINT);
        double base = e + TABLE[row];
        double high = base + step;
        double low = roundedOff(e, TABLE[row], base) + TABLE[row + 1] + roundedOff(base, step, high) + stepLow;
        double doubt = high * RELATIVE_ERROR;
        double result = high + (low + doubt);
        return result == high + (low - doubt) ? result : bitByBit(e, m);
    }

    /** Exactly what the addition {@code sum = a + b} lost. */
    private static double roundedOff(double a, double b, double sum) {
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    /** Squaring a number doubles its logarithm, so each squaring that reaches 2 reveals a one bit. */
    static double bitByBit(int e, double m) {
        int precision = 192;
        int below = m < 1 ? 1 : 0;
        BigInteger value = BigInteger.valueOf((long) Math.scalb(m, 52 + below)).shiftLeft(precision - 52);
        BigInteger logarithm = BigInteger.valueOf((long) e - below).shiftLeft(precision);
        for (int bit = precision - 1; bit >= 0; bit--) {
            value = value.multiply(value).shiftRight(precision);
            if (value.testBit(precision + 1)) {
                value = value.shiftRight(1);
                logarithm = logarithm.setBit(bit);
            }
        }
        return Math.scalb(logarithm.doubleValue(), -precision);
    }

    /** Sums atanh's series for s = (c - 1) / (c + 1), to about 90 bits. */
    private static double[] table() {
        double[] table = new double[2 * (LAST_POINT - FIRST_POINT + 1)];
        for (int point = FIRST_POINT; point <= LAST_POINT; point++) {
            double above = point - GRID;
            double below = point + GRID;
            double term = SCALE_HIGH;
            double termLow = SCALE_LOW;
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
                low += roundedOff(high, term, high + term) + termLow;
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
