package org.eigenscript.platform.json;

import java.nio.charset.StandardCharsets;

/** Reads the strings, numbers and marks of a JSON text. A subclass says where a string's bytes go and what an error is. */
public abstract class JsonLexer {
    public static final int END = -1;

    /** With so few digits, both the integer and the power of ten are exact, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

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
        int code = current();
        return code > ' ' ? code : skipSpace();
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
        double scale = 1;
        if (acceptByte('.')) {
            int fraction = at;
            digits = digits(digits);
            count += at - fraction;
            for (int i = fraction; i < at; i++) {
                scale *= 10;
            }
        }
        boolean hasExponent = current() == 'e' || current() == 'E';
        if (hasExponent) {
            at++;
            at += current() == '+' || current() == '-' ? 1 : 0;
            digits(0);
        }
        if (hasExponent || count > EXACT_DIGITS) {
            return Double.parseDouble(new String(text, start, at - start, StandardCharsets.ISO_8859_1));
        }
        return negative ? -(digits / scale) : digits / scale;
    }

    /** Reads one digit or more onto the end of an integer, which may overflow. */
    protected final long digits(long before) {
        if (!isDigit(current())) {
            throw malformed("expected a digit");
        }
        long value = before;
        while (isDigit(current())) {
            value = value * 10 + (text[at++] - '0');
        }
        return value;
    }

    /** Passes a string's opening quote and the plain bytes after it, and returns where those start. */
    protected final int startString() {
        int start = ++at;
        skipPlain();
        return start;
    }

    /** Adds the bytes of a string that has been started, and passes its closing quote. */
    protected final void finishString(int start) {
        add(text, start, at);
        while (acceptByte('\\') && current() != END) {
            checkStop(0);
            escape();
            int plain = at;
            skipPlain();
            add(text, plain, at);
        }
        if (!acceptByte('"')) {
            throw malformed("a string is not closed");
        }
    }

    private void skipPlain() {
        int end = at;
        while (end < text.length && text[end] != '"' && text[end] != '\\') {
            checkStop(++end);
        }
        at = end;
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
