package org.eigenscript.builtins;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.platform.NumberText;

/** Turns the numbers that a script gives as sizes into counts that the heap can take. */
final class Sizes {
    private static final int PARSED_BYTES_PER_BYTE = 128;

    private Sizes() {}

    /** Truncates, and takes a negative size as zero. One that no list or buffer can have raises {@code limit}. */
    static int count(String builtin, double size) {
        if (size >= Integer.MAX_VALUE) {
            throw ScriptError.limit(builtin + ": size " + NumberText.of(size) + " is too large (the limit is "
                    + (Integer.MAX_VALUE - 1) + ")");
        }
        return size > 0 ? (int) size : 0;
    }

    /**
     * Raises {@code limit} unless this many more bytes fit under the heap's cap. Small blocks are not refused one by
     * one, so a builtin that makes any number of them has to ask.
     */
    static void requireRoom(Heap heap, double bytes) {
        long cap = heap.space().options().maxBytes();
        if (heap.space().pool.bytes() + bytes > cap) {
            heap.collector().collectAll(heap);
            if (heap.space().pool.bytes() + bytes > cap) {
                throw heap.outOfMemory();
            }
        }
    }

    /** In a sandbox, counts against the cap the Java objects that parsing a text is about to make. */
    static void requireRoomToParse(Heap heap, String text) {
        if (heap.space().isConfined()) {
            requireRoom(heap, (double) text.length() * PARSED_BYTES_PER_BYTE);
        }
    }

    /** As {@link #requireRoom}, for a list of lists. */
    static void requireRoomForRows(Heap heap, int rows, int columns) {
        requireRoom(heap, rows * (Lists.TAIL + (columns + 1.0) * Long.BYTES));
    }
}
