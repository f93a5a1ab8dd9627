package org.eigenscript.vm.ops;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.platform.text.ByteWords;

/** Finds one string in another, where they lie in the heap, in time proportional to their lengths. */
public final class ByteSearch {
    private static final int BYTES_PER_CHECK = 1 << 16;

    /** How many bytes may be compared in vain, beyond twice those passed, before the text counts as repetitive. */
    private static final int PATIENCE = 64;

    /** So many places are tried before a kernel is called. */
    private static final int NEAR = 16;

    private static final int FEWEST_FOR_KERNEL = 64;

    private ByteSearch() {}

    /** The first position from {@code from} on where the needle occurs, or -1. */
    public static int indexOf(Heap heap, long haystack, long needle, int from) {
        int length = Strings.length(needle);
        if (length <= 1) {
            return length == 0 ? from : indexOfByte(heap, haystack, needle, from);
        }
        long text = Strings.data(haystack);
        long wanted = Strings.data(needle);
        int last = Strings.length(haystack) - length;
        long credit = PATIENCE + (long) length - 2L * from;
        for (int at = from; at <= last; at++) {
            at = skip(heap, text, wanted, length, at, (int) Math.min(last, (long) at + BYTES_PER_CHECK));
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

    private static int indexOfByte(Heap heap, long haystack, long needle, int from) {
        long text = Strings.data(haystack);
        long wanted = Strings.data(needle);
        int code = Memory.getByte(wanted);
        for (int at = from, last = Strings.length(haystack) - 1; at <= last; at++) {
            heap.checkStop();
            at = skip(heap, text, wanted, 1, at, (int) Math.min(last, (long) at + BYTES_PER_CHECK));
            if (Memory.getByte(text + at) == code) {
                return at;
            }
        }
        return -1;
    }

    /** Passes over places where the needle cannot start. What is near is found sooner without a kernel. */
    private static int skip(Heap heap, long text, long needle, int length, int from, int last) {
        int near = last - from < NEAR + FEWEST_FOR_KERNEL ? last : from + NEAR;
        int at = skipWords(text, needle, length, from, near);
        if (near == last || at < near) {
            return at;
        }
        Kernels kernels = heap.space().kernels(last - at);
        at += kernels == null ? 0 : kernels.skipToNeedle(text + at, last - at, needle, length);
        return skipWords(text, needle, length, at, last);
    }

    /** Passes over whole words of places that lack the needle's first or last byte.  */
    private static int skipWords(long text, long needle, int length, int from, int last) {
        long first = ByteWords.spread(Memory.getByte(needle));
        long ending = ByteWords.spread(Memory.getByte(needle + length - 1));
        long ends = text + length - 1;
        int at = from;
        for (; at <= last - Long.BYTES; at += Long.BYTES) {
            long word = (Memory.getLongUnaligned(text + at) ^ first) | (Memory.getLongUnaligned(ends + at) ^ ending);
            long zeros = ByteWords.markZeros(word);
            if (zeros != 0) {
                return at + ByteWords.firstMarked(zeros);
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
