package org.eigenscript.platform.json;

import java.nio.charset.StandardCharsets;
import org.eigenscript.platform.text.Decimals;

/** Reads the strings, numbers and marks of a JSON text. A subclass says where a string's bytes go and what an error is. */
public abstract class JsonLexer {
    public static final int END = -1;

    /** So many digits cannot overflow. */
    private static final int MOST_DIGITS = 18;

    private static final int EXPONENT_DIGITS = 4;
    private static final int ESCAPE_DIGITS = 4;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    protected final byte[] text;
    protected int at;

    protected JsonLexer(byte[] text) {
        this.text = text;
    }

    /** The error for a fault at the present position. */
    public abstract RuntimeException malformed(String cause);

    /** Takes some bytes of the string that {@link #finishString} is reading. */
    protected abstract void add(byte[] bytes, int from, int to);

    protected abstract void addByte(int code);

    /** Lets a reader of long texts be stopped. It is called at every step, or with 0 where it should always look. */
    protected void checkStop(int step) {}

    final void skipByteOrderMark() {
        acceptWord(BYTE_ORDER_MARK);
    }

    protected final int current() {
        return at < text.length ? text[at] & 0xFF : END;
    }

    /** The next byte after any white space, or {@link #END}. */
    public int peek() {
        return at < text.length && text[at] > ' ' ? text[at] : skipSpace();
    }

    private int skipSpace() {
        int code = current();
        while (code == ' ' || code == '\n' || code == '\r' || code == '\t') {
            checkStop(++at);
            code = current();
        }
        return code;
    }

    public final boolean accept(int mark) {
        boolean found = peek() == mark;
        if (found) {
            at++;
        }
        return found;
    }

    /** Skips no white space. */
    private boolean acceptByte(char code) {
        boolean found = current() == code;
        at += found ? 1 : 0;
        return found;
    }

    /** Skips no white space. */
    public final boolean acceptWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (at + i >= text.length || (text[at + i] & 0xFF) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    static boolean startsNumber(int code) {
        return code == '-' || isDigit(code);
    }

    private static boolean isDigit(int code) {
        return code >= '0' && code <= '9';
    }

    public final double number() {
        int start = at;
        boolean negative = acceptByte('-');
        int first = at;
        long digits = digits(0);
        int count = at - first;
        int places = 0;
        if (acceptByte('.')) {
            int fraction = at;
            count = digits == 0 && count == 1 ? 0 : count;
            digits = digits(digits);
            places = at - fraction;
        }
        int exponent = (current() | ' ') == 'e' ? exponent() : 0;
        double size = count + places > MOST_DIGITS ? Double.NaN : Decimals.read(digits, exponent - places);
        if (Double.isNaN(size)) {
            return Double.parseDouble(new String(text, start, at - start, StandardCharsets.ISO_8859_1));
        }
        return negative ? -size : size;
    }

    /** One that is too long to matter comes back as one that is out of any range. */
    private int exponent() {
        at++;
        boolean negative = !acceptByte('+') && acceptByte('-');
        int first = at;
        long size = digits(0);
        return at - first > EXPONENT_DIGITS ? Integer.MAX_VALUE : (int) (negative ? -size : size);
    }

    /** Reads one digit or more onto the end of an integer, which may overflow. */
    protected final long digits(long before) {
        byte[] bytes = text;
        int end = at;
        long value = before;
        for (int digit; end < bytes.length && (digit = bytes[end] - '0') >= 0 && digit <= 9; end++) {
            value = value * 10 + digit;
        }
        if (end == at) {
            throw malformed("expected a digit");
        }
        at = end;
        return value;
    }

    /** Passes a string's opening quote and the plain bytes after it, and returns where those start. */
    protected final int startString() {
        int start = at + 1;
        at = endOfPlain(start);
        return start;
    }

    /** Adds the bytes of a string that has been started, and passes its closing quote. */
    protected final void finishString(int start) {
        add(text, start, at);
        while (acceptByte('\\') && current() != END) {
            checkStop(0);
            escape();
            int plain = at;
            at = endOfPlain(plain);
            add(text, plain, at);
        }
        if (!acceptByte('"')) {
            throw malformed("a string is not closed");
        }
    }

    /** Where the next quote or backslash is, or the end. */
    protected int endOfPlain(int from) {
        int end = from;
        while (end < text.length && text[end] != '"' && text[end] != '\\') {
            end++;
        }
        return end;
    }

    private void escape() {
        int code = text[at++];
        switch (code) {
            case 'n' -> addByte('\n');
            case 'r' -> addByte('\r');
            case 't' -> addByte('\t');
            case 'b' -> addByte('\b');
            case 'f' -> addByte('\f');
            case 'u' -> {
                byte[] encoded = Character.toString(codePoint()).getBytes(StandardCharsets.UTF_8);
                add(encoded, 0, encoded.length);
            }
            case '"', '\\', '/' -> addByte(code);
            default -> throw unknownEscape(code);
        }
    }

    private RuntimeException unknownEscape(int code) {
        at -= 2;
        String shown = code > ' ' && code <= '~' ? " \\" + (char) code : "";
        return malformed("unknown escape" + shown + "; a backslash is written \\\\");
    }

    private int codePoint() {
        int unit = codeUnit();
        if (unit < 0) {
            throw malformed("expected four hex digits");
        }
        if (!Character.isSurrogate((char) unit)) {
            return unit;
        }
        int after = at;
        int low = acceptWord("\\u") ? codeUnit() : 0;
        if (low > 0 && Character.isSurrogatePair((char) unit, (char) low)) {
            return Character.toCodePoint((char) unit, (char) low);
        }
        at = after;
        throw malformed("half of a surrogate pair");
    }

    /** Reads four hex digits, or reads nothing and gives -1. */
    private int codeUnit() {
        int unit = 0;
        for (int i = 0; i < ESCAPE_DIGITS; i++) {
            int digit = at + i < text.length ? Character.digit(text[at + i] & 0xFF, 16) : -1;
            if (digit < 0) {
                return -1;
            }
            unit = unit * 16 + digit;
        }
        at += ESCAPE_DIGITS;
        return unit;
    }
}
