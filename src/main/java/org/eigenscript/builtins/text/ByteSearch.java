package org.eigenscript.builtins.text;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;

/** Finds one string in another, where they lie in the heap. */
final class ByteSearch {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = LOW_BITS << 7;

    private ByteSearch() {}

    /** The first position from {@code from} on where the needle occurs, or -1. */
    static int indexOf(Heap heap, long haystack, long needle, int from) {
        if (Strings.length(needle) == 0) {
            return from;
        }
        int last = Strings.length(haystack) - Strings.length(needle);
        int first = Strings.byteAt(needle, 0);
        for (int at = skip(haystack, first, from, last); at <= last; at = skip(haystack, first, at + 1, last)) {
            if (occursAt(heap, haystack, needle, at)) {
                return at;
            }
        }
        return -1;
    }

    /** Passes over whole words that lack a byte. Every supported processor is little-endian. */
    private static int skip(long haystack, int wanted, int from, int last) {
        int at = from;
        for (; last - at >= Long.BYTES; at += Long.BYTES) {
            long word = Memory.getLongUnaligned(Strings.data(haystack) + at) ^ (wanted * LOW_BITS);
            long zeros = (word - LOW_BITS) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        return at;
    }

    /** The position may be any number. */
    static boolean occursAt(Heap heap, long haystack, long needle, int at) {
        int length = Strings.length(needle);
        if (at < 0 || at > Strings.length(haystack) - length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            heap.checkStop(i);
            if (Strings.byteAt(haystack, at + i) != Strings.byteAt(needle, i)) {
                return false;
            }
        }
        return true;
    }
}
