package org.eigenscript.platform.math;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.eigenscript.platform.text.Decimals;

/**
 * C's maths. Both tiers call it, so that compiling a function never changes its results.
 *
 * <p>{@link Math} often differs from C's libraries in the last digit, and from one processor to another. These functions
 * carry a dozen bits more and round once, so they are nearly always correctly rounded, and the same on every machine.
 * Each group builds its table when it is first used.
 */
public final class Libm {
    /** Rounding at more places changes no double, and at fewer leaves only zero. */
    private static final int MAX_PLACES = 350;

    /** Past this, 1 is nothing beside a number's square. */
    private static final double VAST = 0x1p28;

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

    /** The same at a number of decimal places, which may be negative. It goes by the exact value, so 2.675 is below the half. */
    public static double round(double x, int places) {
        double power = places < 0 || places > Decimals.EXACT_POWER ? Double.NaN : Decimals.read(1, places);
        double scaled = x * power;
        if (!(Math.abs(scaled) < 0x1p52)) {
            BigDecimal rounded =
                    new BigDecimal(x).setScale(Math.clamp(places, -MAX_PLACES, MAX_PLACES), RoundingMode.HALF_UP);
            return Math.copySign(rounded.doubleValue(), x);
        }
        double whole = round(scaled);
        boolean isShortOfHalf =
                Math.abs(whole - scaled) == 0.5 && Math.fma(x, power, -scaled) * Math.copySign(1, x) < 0;
        return Math.copySign(Math.abs(whole) - (isShortOfHalf ? 1 : 0), x) / power;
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

    // The hyperbolic functions are within two units of the last place. StrictMath is the same on every machine too.

    public static double sinh(double x) {
        return StrictMath.sinh(x);
    }

    public static double cosh(double x) {
        return StrictMath.cosh(x);
    }

    public static double tanh(double x) {
        return StrictMath.tanh(x);
    }

    public static double asinh(double x) {
        double size = Math.abs(x);
        double square = x * x;
        return Math.copySign(size > VAST ? logOfTwice(size) : log1p(size + square / (1 + Math.sqrt(1 + square))), x);
    }

    public static double acosh(double x) {
        double above = x - 1;
        return x < 1 ? Double.NaN : x > VAST ? logOfTwice(x) : log1p(above + Math.sqrt(above * (above + 2)));
    }

    public static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(0.5 * log1p(2 * size + 2 * size * size / (1 - size)), x);
    }

    private static double logOfTwice(double x) {
        return log(x) + Logarithms.LN_2_HIGH;
    }

    private static double log1p(double x) {
        return StrictMath.log1p(x);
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
