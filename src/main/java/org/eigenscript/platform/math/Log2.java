package org.eigenscript.platform.math;

import static org.eigenscript.platform.math.Wide.roundedOff;

import java.math.BigInteger;

/**
 * The correctly rounded base-2 logarithm.
 *
 * <p>With x = 2^e * m and c the grid point nearest to m, log2(x) = e + log2(c) + (2 / ln 2) * atanh(s), where s = (m -
 * c) / (m + c) is tiny. The sum is carried in a pair of doubles, high and low. About once in 10,000 calls its error
 * leaves the rounding in doubt, and long arithmetic decides.
 */
final class Log2 {
    /** 2 / ln 2. */
    private static final double SCALE_HIGH = 0x1.71547652b82fep1;

    private static final double SCALE_LOW = 0x1.777d0ffda0d24p-55;

    /** The series beyond s is below 2^-18.7 of the result and takes some 15 roundings of 2^-53 each. */
    private static final double RELATIVE_ERROR = 0x1p-67;

    /** The high and low parts of log2(c), for each grid point. */
    private static final double[] TABLE = LogGrid.table(SCALE_HIGH, SCALE_LOW);

    private Log2() {}

    static double of(double x) {
        if (!(x > 0 && x <= Double.MAX_VALUE)) {
            return Math.log(x);
        }
        int e = LogGrid.exponent(x);
        double m = LogGrid.mantissa(x);
        double c = LogGrid.point(LogGrid.row(m));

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

        int row = 2 * LogGrid.row(m);
        double base = e + TABLE[row];
        double high = base + step;
        double low = roundedOff(e, TABLE[row], base) + TABLE[row + 1] + roundedOff(base, step, high) + stepLow;
        double doubt = high * RELATIVE_ERROR;
        double result = high + (low + doubt);
        return result == high + (low - doubt) ? result : bitByBit(e, m);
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
}
