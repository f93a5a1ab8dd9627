package org.eigenscript.vm.ops;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;

/** Finds one string in another, where they lie in the heap, in time proportional to their lengths. */
public final class ByteSearch {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = LOW_BITS << 7;
    private static final int BYTES_PER_CHECK = 1 << 16;

    /** How many bytes may be compared in vain, beyond twice those passed, before the text counts as repetitive. */
    private static final int PATIENCE = 64;

    private ByteSearch() {}

    /** The first position from {@code from} on where the needle occurs, or -1. */
    public static int indexOf(Heap heap, long haystack, long needle, int from) {
        int length = Strings.length(needle);
        if (length == 0) {
            return from;
        }
        long text = Strings.data(haystack);
        long wanted = Strings.data(needle);
        int last = Strings.length(haystack) - length;
        long credit = PATIENCE + (long) length - 2L * from;
        for (int at = from; at <= last; at++) {
            at = skip(text, wanted, length, at, (int) Math.min(last, (long) at + BYTES_PER_CHECK));
            int same = sameBytes(heap, text + at, wanted, length);
            if (same == length) {
                return at;
            }
            credit -= same;
            if (credit + 2L * at < 0) {
                return new TwoWaySearch(heap, needle).indexIn(haystack, at);
            }
        }
        return -1;
    }

    /** Passes over whole words of places that lack the needle's first or last byte. Every supported processor is little-endian. */
    private static int skip(long text, long needle, int length, int from, int last) {
        long first = Memory.getByte(needle) * LOW_BITS;
        long ending = Memory.getByte(needle + length - 1) * LOW_BITS;
        long ends = text + length - 1;
        int at = from;
        for (; at <= last - Long.BYTES; at += Long.BYTES) {
            long word = (Memory.getLongUnaligned(text + at) ^ first) | (Memory.getLongUnaligned(ends + at) ^ ending);
            long zeros = (word - LOW_BITS) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        return at;
    }

    /** How many bytes agree from the start, up to a length. */
    private static int sameBytes(Heap heap, long left, long right, int length) {
        int same = 0;
        for (; same < length; same++) {
            heap.checkStop(same);
            if (Memory.getByte(left + same) != Memory.getByte(right + same)) {
                break;
            }
        }
        return same;
    }

    /** The position may be any number. */
    public static boolean occursAt(Heap heap, long haystack, long needle, int at) {
        int length = Strings.length(needle);
        return at >= 0
                && at <= Strings.length(haystack) - length
                && sameBytes(heap, Strings.data(haystack) + at, Strings.data(needle), length) == length;
    }
}
