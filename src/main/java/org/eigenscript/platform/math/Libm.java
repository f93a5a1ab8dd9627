package org.eigenscript.platform.math;

/**
 * C's maths. Both tiers call it, so that compiling a function never changes its results.
 *
 * <p>{@link Math} often differs from C's libraries in the last digit, and from one processor to another. These functions
 * carry a dozen bits more and round once, so they are nearly always correctly rounded, and the same on every machine.
 * Each group builds its table when it is first used.
 */
public final class Libm {
    private Libm() {}

    /** The correctly rounded base-2 logarithm. {@code log(x) / log(2)} is often off in the last digit. */
    public static double log2(double x) {
        return Log2.of(x);
    }

    /** The remainder of a truncating division, with the sign of {@code x}. */
    public static double fmod(double x, double y) {
        long wholeX = (long) x;
        long wholeY = (long) y;
        // The bounds exclude 2^63, which the cast saturates to a different integer that converts back equal.
        if ((double) wholeX == x && (double) wholeY == y && wholeY != 0 && x < 0x1p63 && y < 0x1p63) {
            return Math.copySign((double) (wholeX % wholeY), x);
        }
        return x % y;
    }

    /** The nearest integer, with halves going away from zero. */
    public static double round(double x) {
        double even = Math.rint(x);
        return Math.abs(x - even) == 0.5 ? x + Math.copySign(0.5, x) : even;
    }

    /** Truncates. NaN and anything out of range, of either sign, give {@link Long#MIN_VALUE}. */
    public static long toInt64(double x) {
        return x < 0x1p63 ? (long) x : Long.MIN_VALUE;
    }

    public static double sin(double x) {
        return Sines.sin(x);
    }

    public static double cos(double x) {
        return Sines.cos(x);
    }

    public static double tan(double x) {
        return Sines.tan(x);
    }

    public static double asin(double x) {
        return Arcs.asin(x);
    }

    public static double acos(double x) {
        return Arcs.acos(x);
    }

    public static double atan(double x) {
        return Arcs.atan2(x, 1);
    }

    public static double exp(double x) {
        return Powers.exp(x);
    }

    public static double log(double x) {
        return Logarithms.log(x);
    }

    public static double atan2(double y, double x) {
        return Arcs.atan2(y, x);
    }

    public static double pow(double base, double exponent) {
        return Powers.pow(base, exponent);
    }
}
