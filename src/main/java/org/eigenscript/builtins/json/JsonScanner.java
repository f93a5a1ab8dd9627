package org.eigenscript.builtins.json;

import java.util.Objects;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.json.JsonLexer;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Makes script values of the strings and numbers of a JSON text. */
final class JsonScanner extends JsonLexer {
    private static final int MAX_CACHED_KEYS = 256;
    private static final int MAX_CACHED_KEY_BYTES = 64;

    private final Caller caller;
    private final String builtin;

    /** Recent keys by their hash, each owned, since the objects of a document mostly repeat them. */
    private final long[] keys;

    /** The bytes of the last string that had an escape. */
    private @Nullable TextBuffer unescaped;

    /** @param builtin the name that errors start with */
    JsonScanner(Caller caller, String builtin, byte[] text) {
        super(text);
        this.builtin = builtin;
        this.caller = caller;
        keys = new long[Math.min(MAX_CACHED_KEYS, Integer.highestOneBit(text.length / 16 + 1))];
    }

    void releaseKeys() {
        for (long key : keys) {
            caller.heap().release(key);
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

    /** The next number, as a value. */
    long numberValue() {
        return Value.of(caller.mathFlags().clamp(number()));
    }

    /** The string whose quote is next; owned. */
    long string(boolean isKey) {
        int start = startString();
        if (current() == '"') {
            int length = at++ - start;
            return isKey && length <= MAX_CACHED_KEY_BYTES
                    ? cachedKey(start, length)
                    : Strings.of(caller.heap(), text, start, length);
        }
        TextBuffer out = new TextBuffer(caller.heap());
        unescaped = out;
        finishString(start);
        return out.string();
    }

    private long cachedKey(int start, int length) {
        Heap heap = caller.heap();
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
}
