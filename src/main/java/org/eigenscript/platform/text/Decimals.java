package org.eigenscript.platform.text;

/**
 * Converts between doubles and decimals, exactly and with no search. Powers of ten up to 10^22 are doubles, and a
 * fused multiply-add gives what a product or a quotient with one loses. Each method declines what is out of its range or too close to call.
 */
public final class Decimals {
    public static final int DECLINED = -1;

    /** The most bytes that {@link #write} takes. */
    public static final int MAX_LENGTH = 24;

    /** Digits below this have room for one more. */
    public static final long ROOM_FOR_A_DIGIT = 100_000_000_000_000_000L;

    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** The largest power of ten that is a double. */
    public static final int EXACT_POWER = 22;

    /** Within this, nothing overflows, and no low part underflows. */
    private static final int LARGEST_POWER = 270;

    /** A decimal of at most 15 digits is the only one so short that reads as its double. */
    private static final int SHORT_PLACES = 4;

    private static final double SHORT_LIMIT = 1e11;
    private static final int MOST_DIGITS = 17;

    /** In units of the seventeenth digit, far more than the error of any sum here. */
    private static final double DOUBT = 1e-9;

    /** In the same units, more than a low part and a rounding together. */
    private static final int MARGIN = 400;

    private static final int GROUP_DIGITS = 9;
    private static final long GROUP = 1_000_000_000;
    private static final int FRACTION_BITS = 52;

    private Decimals() {}

    /** The double nearest to digits * 10^exponent, or NaN. The digits are not negative, and below 10^18. */
    public static double read(long digits, int exponent) {
        double high = (double) digits;
        if (digits < 1L << (FRACTION_BITS + 1) && exponent >= -EXACT_POWER && exponent <= EXACT_POWER) {
            return exponent < 0 ? high / POWERS[-exponent] : high * POWERS[exponent];
        }
        if (exponent < -LARGEST_POWER || exponent > LARGEST_POWER) {
            return Double.NaN;
        }
        Scaled value = scale(high, (double) (digits - (long) high), exponent);
        double doubt = value.high * 0x1p-90;
        double above = value.high + (value.low + doubt);
        return above == value.high + (value.low - doubt) ? above : Double.NaN;
    }

    /** The sum of two doubles, which is right to 96 bits. */
    private record Scaled(double high, double low) {}

    /** (first + second) * 10^exponent. */
    private static Scaled scale(double first, double second, int exponent) {
        double high = first;
        double low = second;
        for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= EXACT_POWER) {
            double power = POWERS[left < EXACT_POWER ? left : EXACT_POWER];
            double next = exponent < 0 ? high / power : high * power;
            low = exponent < 0
                    ? (Math.fma(-next, power, high) + low) / power
                    : Math.fma(high, power, -next) + low * power;
            high = next;
        }
        return new Scaled(high, low);
    }

    /**
     * Writes an integer below 2^53 as it is, and any other number as the first of C's {@code %.15g}, {@code %.16g} and {@code
     * %.17g} that reads back equal. Returns where the text ends.
     */
    public static int write(double number, byte[] to, int at) {
        double size = Math.abs(number);
        int start = at;
        if (number < 0) {
            to[start++] = '-';
        }
        long whole = (long) size;
        if ((double) whole == size && size < 0x1p53) {
            return writeInteger(whole, to, start);
        }
        long digits = (long) (size * POWERS[SHORT_PLACES] + 0.5);
        if (size < SHORT_LIMIT && (double) digits / POWERS[SHORT_PLACES] == size) {
            return writeFraction(whole, digits, SHORT_PLACES, to, start);
        }
        // 78,913 / 2^18 is just under the logarithm of 2.
        int places = MOST_DIGITS - 1 - ((exponent(size) * 78_913) >> 18);
        // From 15 to 17 digits before the point, the layout depends on how many are needed.
        if (places < -LARGEST_POWER || places > LARGEST_POWER || (size >= 1e15 && size < 1e17)) {
            return DECLINED;
        }
        Scaled scaled = scale(size, 0, places);
        if (scaled.high >= POWERS[MOST_DIGITS]) {
            scaled = scale(size, 0, --places);
        }
        digits = fewestDigits(size, scaled.high, scaled.low);
        if (digits == DECLINED) {
            return DECLINED;
        }
        return size >= 1e-4 && size < 1e15
                ? writeFraction(whole, digits, places, to, start)
                : writeScientific(digits, MOST_DIGITS - 1 - places, to, start);
    }

    private static int writeScientific(long digits, int exponent, byte[] to, int at) {
        int end = at + 1 + MOST_DIGITS;
        writeDigits(digits, to, at + 1, end);
        to[at] = to[at + 1];
        to[at + 1] = '.';
        while (to[end - 1] == '0') {
            end--;
        }
        end -= end == at + 2 ? 1 : 0;
        to[end++] = 'e';
        to[end++] = (byte) (exponent < 0 ? '-' : '+');
        int last = end + (Math.abs(exponent) < 100 ? 2 : 3);
        writeGroup(Math.abs(exponent), to, end, last);
        return last;
    }

    private static int exponent(double size) {
        return (int) (Double.doubleToRawLongBits(size) >>> FRACTION_BITS) - Double.MAX_EXPONENT;
    }

    /** A number that has been scaled to 17 digits, rounded to the first of 100, 10 and 1 that keeps it nearest to that double. */
    private static long fewestDigits(double size, double high, double low) {
        long bits = Double.doubleToRawLongBits(size);
        // Below a power of two, the gap is narrower.
        if (high < POWERS[MOST_DIGITS - 1] + MARGIN
                || high > POWERS[MOST_DIGITS] - MARGIN
                || bits << (Long.SIZE - FRACTION_BITS) == 0) {
            return DECLINED;
        }
        double reach = (Double.longBitsToDouble(bits + 1) - size) / size * 0.5 * high;
        long base = (long) high / 100 * 100 - MARGIN;
        double rest = (double) ((long) high - base) + low;
        for (int unit = 100; unit > 0; unit /= 10) {
            int rounded = ((int) (rest / unit + 0.5)) * unit;
            double distance = Math.abs(rest - rounded);
            if (distance < reach + DOUBT) {
                return distance < reach - DOUBT && distance < unit * 0.5 - DOUBT ? base + rounded : DECLINED;
            }
        }
        return DECLINED;
    }

    private static int writeInteger(long whole, byte[] to, int at) {
        int end = at + 1;
        for (long bound = 10; bound <= whole; bound *= 10) {
            end++;
        }
        writeDigits(whole, to, at, end);
        return end;
    }

    /** The digits include the whole part, and the last few of them are the fraction, which is not zero. */
    private static int writeFraction(long whole, long digits, int places, byte[] to, int at) {
        int point = writeInteger(whole, to, at);
        int end = point + 1 + places;
        to[point] = '.';
        writeDigits(whole == 0 ? digits : digits - whole * (long) POWERS[places], to, point + 1, end);
        while (to[end - 1] == '0') {
            end--;
        }
        return end;
    }

    /** Fills a range with a number below 10^18, and zeros before it. */
    private static void writeDigits(long number, byte[] to, int from, int end) {
        if (number < GROUP) {
            writeGroup(number, to, from, end);
        } else {
            long upper = number / GROUP;
            writeGroup(upper, to, from, end - GROUP_DIGITS);
            writeGroup(number - upper * GROUP, to, end - GROUP_DIGITS, end);
        }
    }

    /** HotSpot's first compiler would make a call to divide, so this multiplies. */
    private static void writeGroup(long group, byte[] to, int from, int end) {
        long rest = group;
        for (int at = end - 1; at >= from; at--) {
            long tenth = (rest * 0xCCCC_CCCDL) >>> 35;
            to[at] = (byte) ('0' + rest - tenth * 10);
            rest = tenth;
        }
    }
}
