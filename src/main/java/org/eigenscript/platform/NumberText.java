package org.eigenscript.platform;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import org.eigenscript.platform.text.Decimals;

/** The text of a number, written and read. */
public final class NumberText {
    public static final int MAX_LENGTH = Decimals.MAX_LENGTH;

    private static final int MESSAGE_DIGITS = 6;
    private static final int FEWEST_DIGITS = 15;
    private static final int MOST_DIGITS = 17;
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final long FRACTION_BITS = (1L << 52) - 1;

    private NumberText() {}

    /**
     * Integers below 2^53 are plain digits. Any other number is the first of C's {@code %.15g}, {@code %.16g} and
     * {@code %.17g} that reads back equal.
     */
    public static String of(double value) {
        byte[] text = new byte[MAX_LENGTH];
        return new String(text, 0, write(value, text, 0), StandardCharsets.ISO_8859_1);
    }

    /** Writes that text where there is room for {@link #MAX_LENGTH} bytes, and returns where it ends. */
    public static int write(double value, byte[] to, int at) {
        int end = Decimals.write(value, to, at);
        if (end != Decimals.DECLINED) {
            return end;
        }
        byte[] text = Bytes.encode(unusual(value));
        System.arraycopy(text, 0, to, at, text.length);
        return at + text.length;
    }

    private static String unusual(double value) {
        double size = Math.abs(value);
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
        // Java's shortest digits are the same digits, unless the value has under 15 digits of precision, or is a power
        // of two, whose nearest 16-digit neighbour may fall outside the narrower gap below it.
        String shortest = Double.toString(value);
        boolean longPowerOfTwo =
                (Double.doubleToRawLongBits(value) & FRACTION_BITS) == 0 && shortest.length() > FEWEST_DIGITS;
        if (size < Double.MIN_NORMAL || longPowerOfTwo) {
            return byTrial(value);
        }
        int mark = shortest.indexOf('E');
        if (mark < 0) {
            // Java writes 0.001 to 10^7 without an exponent, as C does.
            return shortest;
        }
        int first = value < 0 ? 1 : 0;
        String digits = shortest.charAt(first) + shortest.substring(first + 2, mark);
        int exponent = Integer.parseInt(shortest, mark + 1, shortest.length(), 10);
        return layOut(value < 0, digits, exponent, Math.max(FEWEST_DIGITS, digits.length()));
    }

    /**
     * A refused argument, in a message: C's {@code %g}, unless its six digits would pass for an integer. Then it has them
     * all, since the message may be that an integer was needed.
     */
    public static String inMessage(double value) {
        if (!Double.isFinite(value)) {
            return of(value);
        }
        BigDecimal rounded = new BigDecimal(Math.abs(value))
                .round(new MathContext(MESSAGE_DIGITS, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
        return rounded.scale() <= 0 ? of(value) : layOut(value < 0, rounded, MESSAGE_DIGITS);
    }

    private static String byTrial(double value) {
        double size = Math.abs(value);
        BigDecimal exact = new BigDecimal(size);
        for (int precision = FEWEST_DIGITS; ; precision++) {
            BigDecimal rounded = exact.round(new MathContext(precision, RoundingMode.HALF_EVEN));
            if (precision == MOST_DIGITS || rounded.doubleValue() == size) {
                return layOut(value < 0, rounded, precision);
            }
        }
    }

    private static String layOut(boolean negative, BigDecimal size, int precision) {
        return layOut(negative, size.unscaledValue().toString(), size.precision() - size.scale() - 1, precision);
    }

    /** The layout of {@code %g}. The first digit has the weight 10^exponent. */
    private static String layOut(boolean negative, String digits, int exponent, int precision) {
        int count = digits.length();
        while (digits.charAt(count - 1) == '0') {
            count--;
        }
        StringBuilder text = new StringBuilder(negative ? "-" : "");
        if (exponent < SMALLEST_PLAIN_EXPONENT || exponent >= precision) {
            text.append(digits.charAt(0));
            if (count > 1) {
                text.append('.').append(digits, 1, count);
            }
            text.append(exponent < 0 ? "e-" : "e+");
            text.append(Math.abs(exponent) < 10 ? "0" : "").append(Math.abs(exponent));
        } else if (exponent < 0) {
            text.append("0.").repeat('0', -exponent - 1).append(digits, 0, count);
        } else if (count <= exponent + 1) {
            text.append(digits, 0, count).repeat('0', exponent + 1 - count);
        } else {
            text.append(digits, 0, exponent + 1).append('.').append(digits, exponent + 1, count);
        }
        return text.toString();
    }

    /**
     * The number at the start of the text, or 0 when there is none. After white space and a sign it reads a decimal, a
     * hexadecimal integer with {@code 0x}, {@code inf} or {@code nan}, and ignores the rest. The result is not clamped.
     */
    public static double parse(String text) {
        return parse(Bytes.encode(text));
    }

    public static double parse(byte[] text) {
        double plain = parsePlain(text);
        return Double.isNaN(plain) ? parseAny(Bytes.decode(text)) : plain;
    }

    /** Reads a decimal of up to 18 digits, with nothing before its sign. For any other text it gives NaN. */
    private static double parsePlain(byte[] text) {
        int first = text.length > 0 && text[0] == '-' ? 1 : 0;
        int point = -1;
        long digits = 0;
        int at = first;
        for (; at < text.length; at++) {
            int code = text[at];
            if (code >= '0' && code <= '9' && digits < Decimals.ROOM_FOR_A_DIGIT) {
                digits = digits * 10 + (code - '0');
            } else if (code == '.' && point < 0) {
                point = at;
            } else if ((code >= '0' && code <= '9') || (code | ' ') == 'x') {
                return Double.NaN;
            } else {
                break;
            }
        }
        if (at - first == (point < 0 ? 0 : 1)) {
            return Double.NaN;
        }
        long exponent = exponentAt(text, at) + (point < 0 ? 0 : point + 1L - at);
        double size = exponent == (int) exponent ? Decimals.read(digits, (int) exponent) : Double.NaN;
        return first == 0 ? size : -size;
    }

    /** 0 if there is none. One that is too large for an int stays so, whatever the length of the fraction. */
    private static long exponentAt(byte[] text, int mark) {
        if (mark + 1 >= text.length || (text[mark] | ' ') != 'e') {
            return 0;
        }
        int sign = text[mark + 1];
        long size = 0;
        for (int at = mark + (sign == '-' || sign == '+' ? 2 : 1);
                at < text.length && text[at] >= '0' && text[at] <= '9';
                at++) {
            size = Math.min(size * 10 + (text[at] - '0'), 1L << 40);
        }
        return sign == '-' ? -size : size;
    }

    private static double parseAny(String text) {
        int at = 0;
        while (isSpace(charAt(text, at))) {
            at++;
        }
        double sign = charAt(text, at) == '-' ? -1 : 1;
        at = skipSign(text, at);
        if (text.regionMatches(true, at, "0x", 0, 2)) {
            return sign * hexadecimal(text, at + 2);
        }
        int end = endOfDecimal(text, at);
        if (end > at) {
            return sign * Double.parseDouble(text.substring(at, end));
        }
        if (isWord(text, at, "inf") || isWord(text, at, "infinity")) {
            return sign * Double.POSITIVE_INFINITY;
        }
        return isWord(text, at, "nan") ? Double.NaN : 0;
    }

    private static boolean isWord(String text, int at, String word) {
        return text.regionMatches(true, at, word, 0, word.length())
                && !Character.isLetter(charAt(text, at + word.length()));
    }

    private static double hexadecimal(String text, int start) {
        double value = 0;
        for (int at = start; Character.digit(charAt(text, at), 16) >= 0; at++) {
            value = value * 16 + Character.digit(text.charAt(at), 16);
        }
        return value;
    }

    /** Gives {@code start} when no decimal begins there. */
    private static int endOfDecimal(String text, int start) {
        int end = skipDigits(text, start);
        int digits = end - start;
        if (charAt(text, end) == '.') {
            end = skipDigits(text, end + 1);
            digits = end - start - 1;
        }
        if (digits == 0) {
            return start;
        }
        if (charAt(text, end) != 'e' && charAt(text, end) != 'E') {
            return end;
        }
        int exponentStart = skipSign(text, end + 1);
        int exponentEnd = skipDigits(text, exponentStart);
        return exponentEnd > exponentStart ? exponentEnd : end;
    }

    private static int skipSign(String text, int at) {
        return charAt(text, at) == '-' || charAt(text, at) == '+' ? at + 1 : at;
    }

    private static int skipDigits(String text, int start) {
        int at = start;
        while (charAt(text, at) >= '0' && charAt(text, at) <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    private static char charAt(String text, int at) {
        return at < text.length() ? text.charAt(at) : '\0';
    }
}
