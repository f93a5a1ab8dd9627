package org.eigenscript.builtins.support;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;

/** Turns the numbers that a script gives as sizes into counts that the heap can take. */
public final class Sizes {
    private static final int PARSED_BYTES_PER_BYTE = 128;

    private Sizes() {}

    /** Truncates. A negative size raises {@code value}, and one that no list or buffer can have raises {@code limit}. */
    public static int count(String builtin, double size) {
        if (size >= Integer.MAX_VALUE) {
            throw ScriptError.limit(builtin + ": size " + NumberText.of(size) + " is too large (the limit is "
                    + (Integer.MAX_VALUE - 1) + ")");
        }
        if (size < 0) {
            throw ScriptError.value(builtin + ": a size must be 0 or more (got " + NumberText.inMessage(size) + ")");
        }
        return (int) size;
    }

    /**
     * Raises {@code limit} unless this many more bytes fit under the heap's cap. Small blocks are not refused one by
     * one, so a builtin that makes any number of them has to ask.
     */
    public static void requireRoom(Heap heap, double bytes) {
        long cap = heap.space().options().maxBytes();
        if (heap.space().pool.bytes() + bytes > cap) {
            heap.collector().collectAll(heap);
            if (heap.space().pool.bytes() + bytes > cap) {
                throw heap.outOfMemory();
            }
        }
    }

    /** In a sandbox, counts against the cap the Java objects that parsing a text is about to make. */
    public static void requireRoomToParse(Heap heap, String text) {
        if (heap.space().isSandbox()) {
            requireRoom(heap, (double) text.length() * PARSED_BYTES_PER_BYTE);
        }
    }

    /** As {@link #requireRoom}, for a list of lists. */
    public static void requireRoomForRows(Heap heap, int rows, int columns) {
        requireRoom(heap, rows * (Lists.TAIL + (columns + 1.0) * Long.BYTES));
    }
}
