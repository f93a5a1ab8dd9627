package org.eigenscript.platform.math;

/** A number of about 100 bits, as the sum of two doubles. The high one is the double nearest to it. */
record Wide(double high, double low) {
    static Wide of(double x) {
        return new Wide(x, 0);
    }

    /** The exact sum, where {@code large} is zero or of the greater magnitude. */
    static Wide sum(double large, double small) {
        double high = large + small;
        return new Wide(high, (large - high) + small);
    }

    /** Exactly what the addition {@code sum = a + b} lost. */
    static double roundedOff(double a, double b, double sum) {
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    /** {@link Math#rint} below 2^51, but for the sign of a zero. HotSpot's first compiler would make that a long call. */
    static double nearestWhole(double x) {
        return x + 0x1.8p52 - 0x1.8p52;
    }

    /** Tables keep the two parts side by side. */
    static Wide read(double[] table, int row) {
        return new Wide(table[2 * row], table[2 * row + 1]);
    }

    void write(double[] table, int row) {
        table[2 * row] = high;
        table[2 * row + 1] = low;
    }

    Wide negated() {
        return new Wide(-high, -low);
    }

    Wide plus(Wide other) {
        double sum = high + other.high;
        return sum(sum, roundedOff(high, other.high, sum) + (low + other.low));
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return sum(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        return sum(quotient, (Math.fma(-quotient, other.high, high) + (low - quotient * other.low)) / other.high);
    }
}
