package org.eigenscript.platform.text;

/**
 * Converts between doubles and decimals of everyday sizes, exactly and with no search. Powers of ten up to 10^22 are doubles, and a
 * fused multiply-add gives what a product with one loses. Each method declines what is out of its range or too close to call.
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

    /** A decimal of at most 15 digits is the only one so short that reads as its double. */
    private static final int SHORT_PLACES = 4;

    private static final double SHORT_LIMIT = 1e11;
    private static final int MOST_DIGITS = 17;

    /** In units of the seventeenth digit, far more than the error of any sum here. */
    private static final double DOUBT = 1e-9;

    private static final int GROUP_DIGITS = 9;
    private static final long GROUP = 1_000_000_000;
    private static final int FRACTION_BITS = 52;

    private Decimals() {}

    /** The double nearest to digits * 10^exponent, or NaN. The digits are not negative, and below 10^18. */
    public static double read(long digits, int exponent) {
        if (exponent <= -POWERS.length || exponent >= POWERS.length) {
            return Double.NaN;
        }
        double power = POWERS[exponent < 0 ? -exponent : exponent];
        double high = (double) digits;
        double result = exponent < 0 ? high / power : high * power;
        if (digits < 1L << (FRACTION_BITS + 1)) {
            return result;
        }
        double low = (double) (digits - (long) high);
        double rest = exponent < 0
                ? (Math.fma(-result, power, high) + low) / power
                : Math.fma(high, power, -result) + low * power;
        double doubt = result * 0x1p-90;
        double above = result + (rest + doubt);
        return above == result + (rest - doubt) ? above : Double.NaN;
    }

    /**
     * Writes an integer below 2^53, or a number from 0.0001 to below 10^15 in the fewest digits from 15 to 17 that read back
     * equal, without the zeros at their end. Returns where the text ends.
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
        if (!(size >= 1e-4 && size < 1e15)) {
            return DECLINED;
        }
        // 1233 / 4096 is just under the logarithm of 2.
        int places = MOST_DIGITS - 1 - (exponent(size) * 1233 >> 12);
        places -= size * POWERS[places] >= POWERS[MOST_DIGITS] ? 1 : 0;
        digits = fewestDigits(size, POWERS[places]);
        return digits == DECLINED ? DECLINED : writeFraction(whole, digits, places, to, start);
    }

    private static int exponent(double size) {
        return (int) (Double.doubleToRawLongBits(size) >>> FRACTION_BITS) - Double.MAX_EXPONENT;
    }

    /** A number times a power that gives it 17 digits, rounded to the first of 100, 10 and 1 that keeps it nearest to that double. */
    private static long fewestDigits(double size, double power) {
        double high = size * power;
        long bits = Double.doubleToRawLongBits(size);
        // Below a power of two, the gap is narrower.
        if (high <= POWERS[MOST_DIGITS - 1]
                || high >= POWERS[MOST_DIGITS]
                || bits << (Long.SIZE - FRACTION_BITS) == 0) {
            return DECLINED;
        }
        double reach = (Double.longBitsToDouble(bits + 1) - size) * 0.5 * power;
        long base = (long) high / 100 * 100 - 100;
        double rest = (double) ((long) high - base) + Math.fma(size, power, -high);
        for (int unit = 100; unit > 0; unit /= 10) {
            int rounded = (int) (rest / unit + 0.5) * unit;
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
            long tenth = rest * 0xCCCC_CCCDL >>> 35;
            to[at] = (byte) ('0' + rest - tenth * 10);
            rest = tenth;
        }
    }
}
