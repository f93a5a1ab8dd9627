package org.eigenscript.builtins.csv;

import java.util.Arrays;
import java.util.Set;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;

/**
 * Reads cells as numbers with one decimal mark, and keeps the spelling of the last. Thousands may be divided by the other mark, a
 * space or an apostrophe. Digits that a number would spoil, such as {@code 007} or those of a bank card, are no number.
 */
final class NumberCell {
    /** What programs and people write where a number is missing. */
    private static final Set<String> MISSING = Set.of("NA", "N/A", "n/a", "#N/A", "null", "NULL", "NaN", "nan", "-");

    private static final byte[] MINUS = Bytes.encode(Bytes.fromPlatform("\u2212"));
    private static final byte[][] WIDE_GROUP_MARKS = {
        Bytes.encode(Bytes.fromPlatform("\u00A0")),
        Bytes.encode(Bytes.fromPlatform("\u202F")),
        Bytes.encode(Bytes.fromPlatform("\u2019"))
    };

    private static final int GROUP = 3;
    private static final int ADDRESS_GROUPS = 4;
    private static final int LARGEST_ADDRESS_PART = 255;
    private static final int PHONE_DIGITS = 7;

    /** So many digits, and ten to that power, are exact in a double. */
    private static final int EXACT_DIGITS = 15;

    private final int point;
    private final int otherMark;
    private byte[] text = {};
    private int at;
    private int end;
    private int digits;
    private long mantissa;

    double value;

    /** The digits after the decimal mark; -1 if there is no mark. */
    int decimals;

    /** Whether it has a point or a comma, so that the other reading would differ. */
    boolean hasMark;

    /** Whether it is as likely a code: {@code +47}, {@code 12E3}, {@code 912 345 678} or {@code 192.168.100.200}. */
    boolean mayBeCode;

    /** Whether no code is spelt so: it has a minus, a fraction or a signed exponent, or thousands that are no address. */
    boolean isQuantity;

    /** Whether it is digits, a point and digits, as a version is. */
    boolean mayBeVersion;

    /** @param point the decimal mark */
    NumberCell(char point) {
        this.point = point;
        otherMark = point == '.' ? ',' : '.';
    }

    /** Whether a text is a number with either decimal mark. */
    static boolean isNumber(String cell) {
        if (cell.isEmpty() || (cell.charAt(0) > '9' && cell.charAt(0) <= Byte.MAX_VALUE)) {
            return false;
        }
        byte[] bytes = Bytes.encode(cell);
        return new NumberCell('.').read(bytes, 0, bytes.length) || new NumberCell(',').read(bytes, 0, bytes.length);
    }

    static boolean isMissing(String cell) {
        return cell.isEmpty() || MISSING.contains(cell);
    }

    /** Returns whether the bytes are a number. */
    boolean read(byte[] bytes, int from, int to) {
        text = bytes;
        at = from;
        end = to;
        digits = 0;
        mantissa = 0;
        hasMark = mayBeCode = false;
        boolean hasPlus = skip('+');
        boolean isNegative = !hasPlus && (skip('-') || skip(MINUS));
        isQuantity = isNegative;
        int first = at;
        int leading = readDigits();
        boolean startsWithZero = leading > 0 && text[first] == '0';
        if ((startsWithZero && leading > 1) || (leading > 0 && leading <= GROUP && !startsWithZero && !readGroups())) {
            return false;
        }
        int whole = digits;
        decimals = skip(point) ? readDigits() : -1;
        hasMark |= decimals >= 0;
        isQuantity |= decimals > 0;
        int mantissaEnd = at;
        if (digits == 0 || (at < end && !readExponent())) {
            return false;
        }
        boolean isInteger = decimals < 0 && mantissaEnd == end;
        mayBeCode |= hasPlus;
        mayBeVersion =
                point == '.' && first == from && whole == leading && leading > 0 && decimals > 0 && mantissaEnd == end;
        double size = digits <= EXACT_DIGITS && mantissaEnd == end ? mantissa / powerOfTen(decimals) : parse(first);
        value = isNegative ? 0 - size : size;
        if (isInteger && hasPlus && whole == leading && digits >= PHONE_DIGITS) {
            return false;
        }
        if (isInteger && digits > EXACT_DIGITS) {
            return NumberText.of(size).equals(plain(first));
        }
        return size <= Value.CEILING && (size > 0 || mantissa == 0);
    }

    private static double powerOfTen(int exponent) {
        double power = 1;
        for (int i = 0; i < exponent; i++) {
            power *= 10;
        }
        return power;
    }

    private boolean skip(int code) {
        boolean isNext = at < end && text[at] == code;
        at += isNext ? 1 : 0;
        return isNext;
    }

    private boolean skip(byte[] codes) {
        boolean isNext = at + codes.length <= end
                && text[at] == codes[0]
                && Arrays.equals(text, at, at + codes.length, codes, 0, codes.length);
        at += isNext ? codes.length : 0;
        return isNext;
    }

    private boolean isDigit(int index) {
        return index < end && text[index] >= '0' && text[index] <= '9';
    }

    /** Returns their number. */
    private int readDigits() {
        int start = at;
        for (; isDigit(at); at++) {
            // Past its exact digits, the mantissa only has to stay above zero.
            mantissa = mantissa < Long.MAX_VALUE / 16 ? mantissa * 10 + text[at] - '0' : mantissa;
        }
        digits += at - start;
        return at - start;
    }

    /** Reads any groups of thousands, and returns whether they are well formed. */
    private boolean readGroups() {
        if (at == end || text[at] == point) {
            return true;
        }
        int mark = text[at];
        int groups = 1;
        boolean isAddress = mark == '.' && mantissa <= LARGEST_ADDRESS_PART;
        while (at < end && text[at] == mark && skipGroupMark()) {
            isAddress &= isDigit(at) && text[at] != '0';
            if (readDigits() != GROUP) {
                return false;
            }
            isAddress &= mantissa % 1000 <= LARGEST_ADDRESS_PART;
            groups++;
        }
        if (groups > 1) {
            hasMark = mark == otherMark;
            mayBeCode = mark == ' ' || (isAddress && groups == ADDRESS_GROUPS);
            isQuantity |= !mayBeCode;
        }
        return true;
    }

    private boolean skipGroupMark() {
        for (byte[] mark : WIDE_GROUP_MARKS) {
            if (skip(mark)) {
                return true;
            }
        }
        return skip(otherMark) || skip(' ') || skip('\'');
    }

    /** Returns whether an exponent is all that is left. */
    private boolean readExponent() {
        if (!skip('e') && !skip('E')) {
            return false;
        }
        boolean isSigned = skip('+') || skip('-');
        isQuantity |= isSigned;
        mayBeCode |= !isSigned;
        int start = at;
        while (isDigit(at)) {
            at++;
        }
        return at == end && at > start;
    }

    private double parse(int first) {
        return Double.parseDouble(plain(first));
    }

    /** The number after its sign, without thousands marks and with a point. */
    private String plain(int first) {
        StringBuilder plain = new StringBuilder();
        for (int i = first; i < end; i++) {
            if (text[i] == point) {
                plain.append('.');
            } else if (isDigit(i) || "eE+-".indexOf(text[i]) >= 0) {
                plain.append((char) text[i]);
            }
        }
        return plain.toString();
    }
}
