package org.eigenscript.net;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/** The one thing that requests have in common: a map of bounded size, which lives outside every script heap. */
public final class SharedStore {
    /** What an entry counts for besides its key and its value, so that the cap also bounds how many there are. */
    private static final int ENTRY_BYTES = 32;

    /** The JSON of a value that is neither a number nor a string. */
    public record Json(String text) {}

    private final Map<String, Object> entries = new LinkedHashMap<>();
    private final long maxBytes;
    private long bytes;

    SharedStore(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** A {@link Double}, a {@link String} or a {@link Json}. */
    public synchronized @Nullable Object get(String key) {
        return entries.get(key);
    }

    /** Takes what {@link #get} gives. Returns false, and changes nothing, if it does not fit. */
    public synchronized boolean set(String key, Object value) {
        long after = bytes - size(key, entries.get(key)) + size(key, value);
        if (after > maxBytes) {
            return false;
        }
        entries.put(key, value);
        bytes = after;
        return true;
    }

    /** The sum. Raises if the entry is no number or does not fit. */
    public synchronized double add(String key, double delta) {
        if (!(entries.getOrDefault(key, 0.0) instanceof Double number)) {
            throw ScriptError.type("shared_incr: the value of '" + key + "' is not a number");
        }
        double sum = Math.clamp(number + delta, -Value.CEILING, Value.CEILING);
        if (!set(key, sum)) {
            throw ScriptError.limit("shared_incr: the shared store has no room for '" + key + "'");
        }
        return sum;
    }

    public synchronized boolean remove(String key) {
        Object value = entries.remove(key);
        bytes -= size(key, value);
        return value != null;
    }

    public synchronized List<String> keys() {
        return List.copyOf(entries.keySet());
    }

    public synchronized int count() {
        return entries.size();
    }

    public synchronized void clear() {
        entries.clear();
        bytes = 0;
    }

    private static long size(String key, @Nullable Object value) {
        if (value == null) {
            return 0;
        }
        long size = value instanceof String text
                ? text.length()
                : value instanceof Json json ? json.text.length() : Double.BYTES;
        return size + key.length() + ENTRY_BYTES;
    }
}
