package org.eigenscript.builtins.json;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.json.JsonLexer;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.platform.text.ByteWords;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Makes script values of the strings and numbers of a JSON text. */
final class JsonScanner extends JsonLexer {
    /** Spreads the bits of a word over the upper ones of its product. */
    static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

    // What follows a key in the cache.
    private static final int LENGTH = 1;
    private static final int HEAD = 2;
    private static final int TAIL = 3;
    private static final int FIELDS = 4;

    private static final int MAX_CACHED_KEYS = 256;
    private static final int MAX_CACHED_KEY_BYTES = 64;

    /** Every integer of a smaller size is a number. */
    private static final double EXACT_LIMIT = 0x1p53;

    private static final int MAX_SHOWN_DIGITS = 40;

    private final Caller caller;
    private final String builtin;
    private final LongIntegers longIntegers;

    /** Recent keys by their hash, each owned, since the objects of a document mostly repeat them. */
    private final long[] keys;

    private final int slotMask;

    /** The bytes of the last string that had an escape. */
    private @Nullable TextBuffer unescaped;

    /** @param builtin the name that errors start with */
    JsonScanner(Caller caller, String builtin, byte[] text, LongIntegers longIntegers) {
        super(text);
        this.longIntegers = longIntegers;
        this.builtin = builtin;
        this.caller = caller;
        slotMask = Math.min(MAX_CACHED_KEYS, Integer.highestOneBit(text.length / 16 + 1)) - 1;
        keys = new long[(slotMask + 1) * FIELDS];
    }

    void releaseKeys() {
        for (int slot = 0; slot < keys.length; slot += FIELDS) {
            caller.heap().release(keys[slot]);
        }
    }

    @Override
    public ScriptError malformed(String cause) {
        return ScriptError.value(builtin + ": invalid JSON at position " + at + " (" + cause + ")");
    }

    @Override
    protected void add(byte[] bytes, int from, int to) {
        Objects.requireNonNull(unescaped).add(bytes, from, to);
    }

    @Override
    protected void checkStop(int step) {
        caller.heap().checkStop(step);
    }

    @Override
    protected void addByte(int code) {
        Objects.requireNonNull(unescaped).addByte(code);
    }

    /** The next number, as an owned value. */
    long numberValue() {
        int start = at;
        double number = number();
        if (Math.abs(number) >= EXACT_LIMIT && longIntegers != LongIntegers.ROUND && losesDigits(start, number)) {
            return longInteger(start);
        }
        return Value.of(caller.mathFlags().clamp(number));
    }

    /** A fraction or an exponent marks a number that was never exact. */
    private boolean losesDigits(int start, double number) {
        for (int i = start + 1; i < at; i++) {
            if (text[i] < '0' || text[i] > '9') {
                return false;
            }
        }
        return Math.abs(number) > Value.CEILING
                || new BigDecimal(NumberText.of(number)).compareTo(new BigDecimal(spelling(start, at))) != 0;
    }

    private long longInteger(int start) {
        if (longIntegers == LongIntegers.REFUSE) {
            String shown = at - start > MAX_SHOWN_DIGITS
                    ? spelling(start, start + MAX_SHOWN_DIGITS) + "..."
                    : spelling(start, at);
            throw ScriptError.value(builtin + ": the integer " + shown + " at position " + start
                    + " has more digits than a number holds; put it in quotes, or use json.json_decode_long");
        }
        long digits = Strings.of(caller.heap(), text, start, at - start);
        return longIntegers == LongIntegers.TEXT ? digits : Strings.jsonRaw(caller.heap(), caller.hold(digits));
    }

    private String spelling(int from, int to) {
        return new String(text, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /** The string whose quote is next; owned. */
    long string() {
        int start = startString();
        return current() == '"' ? Strings.of(caller.heap(), text, start, at++ - start) : escaped(start);
    }

    private long escaped(int start) {
        if (unescaped == null) {
            unescaped = new TextBuffer(caller.heap());
        }
        TextBuffer out = unescaped;
        out.truncate(0);
        finishString(start);
        return out.string();
    }

    @Override
    protected int endOfPlain(int from) {
        int end = from;
        for (int words = 1; end <= text.length - Long.BYTES; end += Long.BYTES) {
            long marks = JsonQuoting.markSpecial(Memory.getLong(text, end));
            if (marks != 0) {
                return end + ByteWords.firstMarked(marks);
            }
            checkStop(words++);
        }
        return super.endOfPlain(end);
    }

    /** As {@link #string}, but a key that is repeated is mostly the same string. */
    long key() {
        int start = startString();
        if (current() != '"') {
            return escaped(start);
        }
        int length = at++ - start;
        if (length == 0 || length > MAX_CACHED_KEY_BYTES || at > text.length - Long.BYTES) {
            return Strings.of(caller.heap(), text, start, length);
        }
        // With the closing quote, the two ends of a short key spell all of it.
        long head = Memory.getLong(text, start);
        long tail = length < Long.BYTES ? 0 : Memory.getLong(text, at - Long.BYTES);
        head &= length < Long.BYTES ? -1L >>> (Long.SIZE - Byte.SIZE * length) : -1L;
        long mixed = ((head + length) * MIXER + tail) * MIXER;
        int slot = ((int) (mixed >>> (Long.SIZE - Byte.SIZE)) & slotMask) * FIELDS;
        if (keys[slot + LENGTH] != length
                || keys[slot + HEAD] != head
                || keys[slot + TAIL] != tail
                || (length >= 2 * Long.BYTES && !hasMiddle(keys[slot], start, length))) {
            remember(slot, Strings.of(caller.heap(), text, start, length), head, tail);
        }
        return caller.heap().retain(keys[slot]);
    }

    private boolean hasMiddle(long key, int start, int length) {
        long data = Strings.data(key);
        for (int i = Long.BYTES; i <= length - Long.BYTES; i += Long.BYTES) {
            if (Memory.getLong(data + i) != Memory.getLong(text, start + i)) {
                return false;
            }
        }
        return true;
    }

    private void remember(int slot, long key, long head, long tail) {
        caller.heap().release(keys[slot]);
        keys[slot] = key;
        keys[slot + LENGTH] = Strings.length(key);
        keys[slot + HEAD] = head;
        keys[slot + TAIL] = tail;
    }

    boolean isAtEnd() {
        return at == text.length;
    }
}
