package org.eigenscript.platform.math;

/**
 * Exponentials and powers.
 *
 * <p>With x = k * ln(2) / 128 + r, exp(x) is 2^(k / 128), from a table, times a short series in the tiny r.
 */
final class Powers {
    private static final int STEP_BITS = 7;
    private static final int STEPS = 1 << STEP_BITS;
    private static final double STEP_HIGH = Logarithms.LN_2_HIGH / STEPS;
    private static final double STEP_LOW = Logarithms.LN_2_LOW / STEPS;

    /** Past it, on either side, the result is infinity or zero. */
    private static final double OUT_OF_RANGE = 750;

    /** No power above this lies halfway between two doubles, since 3^64 needs far more than 54 bits. */
    private static final int MAX_MULTIPLIED = 64;

    /** 2^(row / 128). */
    private static final double[] TABLE = table();

    private Powers() {}

    static double exp(double x) {
        return exp(x, 0);
    }

    static double pow(double base, double exponent) {
        if (exponent == 2) {
            return base * base;
        }
        boolean isWhole = exponent == Math.rint(exponent);
        if (base == 0 || !Double.isFinite(base) || !Double.isFinite(exponent) || (base < 0 && !isWhole)) {
            return Math.pow(base, exponent);
        }
        if (isWhole && exponent > 0 && exponent <= MAX_MULTIPLIED) {
            double product = multiplied(base, (int) exponent);
            // Near the ends of the range, the low parts underflow or the high ones overflow.
            if (Math.abs(product) > 0x1p-900 && Double.isFinite(product)) {
                return product;
            }
        }
        Wide log = Logarithms.wideLog(Math.abs(base));
        double high = exponent * log.high();
        double power = exp(high, Math.fma(exponent, log.high(), -high) + exponent * log.low());
        return base < 0 && exponent / 2 != Math.rint(exponent / 2) ? -power : power;
    }

    /** Multiplying is exact for a result such as 10^23, which is a tie that no approximation can round reliably. */
    private static double multiplied(double base, int exponent) {
        double high = base;
        double low = 0;
        for (int bit = Integer.highestOneBit(exponent) >> 1; bit != 0; bit >>= 1) {
            double square = high * high;
            low = Math.fma(high, high, -square) + 2 * high * low;
            high = square;
            if ((exponent & bit) != 0) {
                high = square * base;
                low = Math.fma(square, base, -high) + low * base;
            }
        }
        return high + low;
    }

    private static double exp(double x, double xLow) {
        if (!(Math.abs(x) < OUT_OF_RANGE)) {
            return Math.exp(x);
        }
        double k = Wide.nearestWhole(x * (1 / STEP_HIGH));
        double r = Math.fma(-k, STEP_HIGH, x);
        double rLow = xLow - k * STEP_LOW;
        double t = r + rLow;
        double square = t * t;
        double rest =
                rLow + square * (0.5 + t * (1.0 / 6) + square * (1.0 / 24 + t * (1.0 / 120) + square * (1.0 / 720)));

        int row = 2 * ((int) k & (STEPS - 1));
        double point = TABLE[row];
        double high = Math.fma(point, r, point);
        double low = Math.fma(point, r, point - high) + TABLE[row + 1] * (1 + r) + point * rest;
        return scaled(high, low, (int) k >> STEP_BITS);
    }

    /** (high + low) * 2^power, rounded once. */
    private static double scaled(double high, double low, int power) {
        if (power > Double.MIN_EXPONENT && power <= Double.MAX_EXPONENT) {
            return (high + low) * Double.longBitsToDouble((long) (power + Double.MAX_EXPONENT) << 52);
        }
        double result = Math.scalb(high + low, power);
        if (result > Double.MIN_NORMAL) {
            return result;
        }
        // Adding the smallest normal number leaves exactly the bits that a subnormal one has.
        double smallest = Math.scalb(1.0, Double.MIN_EXPONENT - power);
        return Math.scalb(Wide.of(smallest).plus(Wide.sum(high, low)).high() - smallest, power);
    }

    private static double[] table() {
        Wide one = Wide.of(1);
        Wide ratio = one;
        for (int n = 12; n > 0; n--) {
            ratio = one.plus(ratio.times(new Wide(STEP_HIGH, STEP_LOW)).over(Wide.of(n)));
        }
        double[] table = new double[2 * STEPS];
        Wide power = one;
        for (int row = 0; row < STEPS; row++) {
            power.write(table, row);
            power = power.times(ratio);
        }
        return table;
    }
}
