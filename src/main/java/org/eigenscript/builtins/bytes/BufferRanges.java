package org.eigenscript.builtins.bytes;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Checks the offsets and counts with which the bulk builtins name part of a buffer. */
public final class BufferRanges {
    private BufferRanges() {}

    public static double number(String builtin, String what, long value) {
        if (!Value.isNumber(value)) {
            throw ScriptError.value(builtin + ": " + what + " must be a number");
        }
        return Value.number(value);
    }

    /** A count, truncated. It is far enough from the ends of a {@code long} to be doubled and added to. */
    static long count(String builtin, long value) {
        long count = whole(number(builtin, "count", value));
        if (count < 0) {
            throw ScriptError.value(builtin + ": count must be non-negative (got " + count + ")");
        }
        return count;
    }

    static void requireBuffer(String builtin, long value) {
        if (!Value.isBuffer(value)) {
            throw ScriptError.type(builtin + ": expected a buffer");
        }
    }

    /** The offset as an index, once the buffer is known to have {@code count} numbers from there on. */
    static int start(String builtin, long buffer, long offset, long count) {
        requireBuffer(builtin, buffer);
        long start = whole(number(builtin, "offset", offset));
        int length = Buffers.length(buffer);
        if (start < 0 || start + count > length) {
            throw ScriptError.range(
                    builtin + ": window [" + start + ", " + (start + count) + ") out of range (length " + length + ")");
        }
        return (int) start;
    }

    private static long whole(double number) {
        return (long) Math.clamp(number, -1e18, 1e18);
    }
}
