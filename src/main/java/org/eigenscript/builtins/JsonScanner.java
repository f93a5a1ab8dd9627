package org.eigenscript.builtins;

import java.nio.charset.StandardCharsets;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Memory;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.TextBuffer;

/** Reads the strings, numbers and marks of a JSON text. */
final class JsonScanner {
    static final int END = -1;

    /** With so few digits, both the integer and the power of ten are exact, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final int MAX_CACHED_KEYS = 256;
    private static final int MAX_CACHED_KEY_BYTES = 64;
    private static final int ESCAPE_DIGITS = 4;
    private static final int REPLACEMENT_CHARACTER = 0xFFFD;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final Caller caller;
    private final Heap heap;
    private final byte[] text;
    private final boolean lenient;

    /** Recent keys by their hash, each owned, since the objects of a document mostly repeat them. */
    private final long[] keys;

    private int at;

    /** @param lenient whether a bad Unicode escape becomes U+FFFD */
    JsonScanner(Caller caller, byte[] text, boolean lenient) {
        this.caller = caller;
        this.heap = caller.heap();
        this.text = text;
        this.lenient = lenient;
        keys = new long[Math.min(MAX_CACHED_KEYS, Integer.highestOneBit(text.length / 16 + 1))];
        acceptWord(BYTE_ORDER_MARK);
    }

    void releaseKeys() {
        for (long key : keys) {
            heap.release(key);
        }
    }

    ScriptError malformed(String cause) {
        return ScriptError.value("json_decode: invalid JSON at position " + at + " (" + cause + ")");
    }

    private int current() {
        return at < text.length ? text[at] & 0xFF : END;
    }

    /** The next byte after any white space, or {@link #END}. */
    int peek() {
        int code = current();
        return code > ' ' ? code : skipSpace();
    }

    private int skipSpace() {
        int code = current();
        while (code == ' ' || code == '\n' || code == '\r' || code == '\t') {
            heap.checkStop(++at);
            code = current();
        }
        return code;
    }

    boolean accept(int mark) {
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

    private boolean acceptWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (at + i >= text.length || (text[at + i] & 0xFF) != word.charAt(i)) {
                return false;
            }
        }
        at += word.length();
        return true;
    }

    /** A value that is neither an array nor an object; owned. */
    long scalar() {
        int code = peek();
        if (code == '"') {
            return string(false);
        }
        if (code == '-' || isDigit(code)) {
            return Value.of(caller.mathFlags().clamp(number()));
        }
        if (acceptWord("true")) {
            return Value.ONE;
        }
        if (acceptWord("false")) {
            return Value.ZERO;
        }
        if (acceptWord("null")) {
            return Value.NULL;
        }
        throw malformed("expected a value");
    }

    /** Owned. */
    long key() {
        if (peek() != '"') {
            throw malformed("expected a key in double quotes");
        }
        return string(true);
    }

    private static boolean isDigit(int code) {
        return code >= '0' && code <= '9';
    }

    private double number() {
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
    private long digits(long before) {
        if (!isDigit(current())) {
            throw malformed("expected a digit");
        }
        long value = before;
        while (isDigit(current())) {
            value = value * 10 + (text[at++] - '0');
        }
        return value;
    }

    private long string(boolean isKey) {
        int start = ++at;
        skipPlain();
        if (current() == '"') {
            int length = at++ - start;
            return isKey && length <= MAX_CACHED_KEY_BYTES
                    ? cachedKey(start, length)
                    : Strings.of(heap, text, start, length);
        }
        TextBuffer out = new TextBuffer(heap);
        out.add(text, start, at);
        while (acceptByte('\\') && current() != END) {
            heap.checkStop();
            escape(out);
            int plain = at;
            skipPlain();
            out.add(text, plain, at);
        }
        if (!acceptByte('"') && !lenient) {
            throw malformed("a string is not closed");
        }
        return out.string();
    }

    private void skipPlain() {
        int end = at;
        while (end < text.length && text[end] != '"' && text[end] != '\\') {
            heap.checkStop(++end);
        }
        at = end;
    }

    private long cachedKey(int start, int length) {
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = hash * 31 + text[start + i];
        }
        int slot = (hash ^ (hash >>> 8)) & (keys.length - 1);
        if (!spells(keys[slot], start, length)) {
            heap.release(keys[slot]);
            keys[slot] = Value.NULL;
            keys[slot] = Strings.of(heap, text, start, length);
        }
        return heap.retain(keys[slot]);
    }

    private boolean spells(long key, int start, int length) {
        if (!Value.isString(key) || Strings.length(key) != length) {
            return false;
        }
        long data = Strings.data(key);
        for (int i = 0; i < length; i++) {
            if (Memory.getByte(data + i) != (text[start + i] & 0xFF)) {
                return false;
            }
        }
        return true;
    }

    private void escape(TextBuffer out) {
        int code = text[at++];
        switch (code) {
            case 'n' -> out.addByte('\n');
            case 'r' -> out.addByte('\r');
            case 't' -> out.addByte('\t');
            case 'b' -> out.addByte('\b');
            case 'f' -> out.addByte('\f');
            case 'u' -> {
                byte[] encoded = Character.toString(codePoint()).getBytes(StandardCharsets.UTF_8);
                out.add(encoded, 0, encoded.length);
            }
            default -> out.addByte(code);
        }
    }

    private int codePoint() {
        int unit = codeUnit();
        if (unit <= 0) {
            return badEscape(unit < 0 ? "expected four hex digits" : "a string cannot hold NUL");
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
        return badEscape("half of a surrogate pair");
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

    private int badEscape(String cause) {
        if (!lenient) {
            throw malformed(cause);
        }
        return REPLACEMENT_CHARACTER;
    }
}
