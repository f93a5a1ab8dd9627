package org.eigenscript.vm.ops;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.syntax.FormatSpec;

/**
 * The digits of a number that is not negative, in the notation that a {@link FormatSpec} asks for. They are rounded from the
 * number's exact value, and a tie goes to the even digit.
 */
final class Digits {
    private static final int USUAL_PRECISION = 6;
    private static final int SMALLEST_PLAIN_EXPONENT = -4;

    /** No double has more digits than this, before or after its point, other than zeros. */
    private static final int MOST_DIGITS = 1100;

    /** The powers of ten that a double holds exactly. */
    private static final double[] TENS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** Digits whose first has the weight 10^exponent. */
    private record Rounded(String digits, int exponent) {}

    private Digits() {}

    static String of(double size, FormatSpec spec) {
        int precision = spec.precision() < 0 ? USUAL_PRECISION : spec.precision();
        boolean keepsPoint = spec.alternate();
        String text = switch (spec.type()) {
            case 'f', 'F' -> fixed(size, precision, keepsPoint);
            case '%' -> fixed(Math.min(size * 100, Value.CEILING), precision, keepsPoint) + "%";
            case 'e', 'E' -> scientific(round(size, precision + 1), keepsPoint);
            case 'g', 'G' -> general(size, Math.max(1, precision), keepsPoint, false);
            case FormatSpec.ABSENT ->
                spec.precision() < 0
                        ? shortest(size, keepsPoint)
                        : general(size, Math.max(1, precision), keepsPoint, true);
            default ->
                size < 0x1p63
                        ? Long.toString((long) size, spec.radix())
                        : new BigDecimal(size).toBigInteger().toString(spec.radix());
        };
        return spec.type() >= 'A' && spec.type() <= 'Z' ? text.toUpperCase(Locale.ROOT) : text;
    }

    private static String shortest(double size, boolean keepsPoint) {
        String text = NumberText.of(size);
        return keepsPoint && text.indexOf('.') < 0 ? text.replace("e", ".e") : text;
    }

    /**
     * The integer nearest to {@code size} times 10^shift, or -1 if doubles cannot tell. One operation on exact operands never carries
     * a result across a half, though it may land on one.
     */
    private static long scaled(double size, int shift) {
        if (Math.abs(shift) >= TENS.length) {
            return -1;
        }
        double scaled = shift < 0 ? size / TENS[-shift] : size * TENS[shift];
        long whole = (long) scaled;
        return scaled >= 0x1p52 || scaled - whole == 0.5 ? -1 : scaled - whole < 0.5 ? whole : whole + 1;
    }

    private static String fixed(double size, int places, boolean keepsPoint) {
        long scaled = scaled(size, places);
        if (scaled >= 0) {
            return withPoint(scaled, places, keepsPoint);
        }
        int kept = Math.min(places, MOST_DIGITS);
        BigDecimal rounded = new BigDecimal(size).setScale(kept, RoundingMode.HALF_EVEN);
        return withPoint(rounded.unscaledValue() + "0".repeat(places - kept), places, keepsPoint);
    }

    private static String withPoint(long digits, int places, boolean keepsPoint) {
        byte[] text = new byte[TENS.length + 1];
        int at = text.length;
        long rest = digits;
        for (int place = 0; place <= places || rest > 0; place++) {
            if (place == places && (places > 0 || keepsPoint)) {
                text[--at] = '.';
            }
            text[--at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        return new String(text, at, text.length - at, StandardCharsets.ISO_8859_1);
    }

    /** Puts a point before the last few digits. */
    private static String withPoint(String digits, int places, boolean keepsPoint) {
        if (places == 0) {
            return keepsPoint ? digits + "." : digits;
        }
        StringBuilder text = new StringBuilder(digits.length() + places + 2);
        text.repeat('0', Math.max(0, places + 1 - digits.length())).append(digits);
        return text.insert(text.length() - places, '.').toString();
    }

    /** Exactly so many significant digits. */
    private static Rounded round(double size, int count) {
        if (size == 0) {
            return new Rounded("0".repeat(count), 0);
        }
        int exponent = (int) Math.floor(Math.log10(size));
        long scaled = count < TENS.length ? scaled(size, count - 1 - exponent) : -1;
        // At either end of this range, the guess at the exponent may be one out.
        if (scaled >= 0 && scaled > TENS[count - 1] && scaled < TENS[count]) {
            return new Rounded(Long.toString(scaled), exponent);
        }
        BigDecimal rounded = new BigDecimal(size).round(new MathContext(count, RoundingMode.HALF_EVEN));
        return new Rounded(
                rounded.unscaledValue() + "0".repeat(count - rounded.precision()),
                rounded.precision() - rounded.scale() - 1);
    }

    private static String scientific(Rounded number, boolean keepsPoint) {
        int size = Math.abs(number.exponent);
        return withPoint(number.digits, number.digits.length() - 1, keepsPoint)
                + (number.exponent < 0 ? "e-" : "e+")
                + (size < 10 ? "0" : "")
                + size;
    }

    /** Plain notation where the digits reach the point, or with {@code needsFraction} pass it; otherwise scientific. */
    private static String general(double size, int count, boolean keepsZeros, boolean needsFraction) {
        Rounded number = round(size, count);
        int fewestPlain = number.exponent + (needsFraction ? 2 : 1);
        boolean isPlain = number.exponent >= SMALLEST_PLAIN_EXPONENT && fewestPlain <= count;
        int end = count;
        while (!keepsZeros && end > Math.max(1, isPlain ? fewestPlain : 1) && number.digits.charAt(end - 1) == '0') {
            end--;
        }
        String digits = number.digits.substring(0, end);
        return isPlain
                ? withPoint(digits, end - 1 - number.exponent, keepsZeros)
                : scientific(new Rounded(digits, number.exponent), keepsZeros);
    }
}
