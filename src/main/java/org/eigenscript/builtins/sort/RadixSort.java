package org.eigenscript.builtins.sort;

import org.eigenscript.heap.Heap;

/** A stable sort of words, without their sign, each of which has an int that moves with it. Other threads may collect meanwhile. */
final class RadixSort {
    /** Up to this many are sorted by insertion. */
    private static final int FEW = 48;

    private static final int DIGITS = 1 << Byte.SIZE;

    /** The most that are moved between two checks for a stop. */
    private static final int STRETCH = 1 << 13;

    private final Heap heap;
    private final long[] words;
    private final int[] tags;
    private final long[] spareWords;
    private final int[] spareTags;

    private RadixSort(Heap heap, long[] words, int[] tags) {
        this.heap = heap;
        this.words = words;
        this.tags = tags;
        spareWords = words.length > FEW ? new long[words.length] : words;
        spareTags = words.length > FEW ? new int[words.length] : tags;
    }

    static void sort(Heap heap, long[] words, int[] tags) {
        new RadixSort(heap, words, tags).sort(0, words.length);
    }

    /** Divides a stretch by the highest eight bits in which its words differ, so it recurses at most eight deep. */
    private void sort(int from, int to) {
        if (to - from <= FEW) {
            insertionSort(from, to);
            return;
        }
        long differing = differingBits(from, to);
        if (differing == 0) {
            return;
        }
        int shift = Math.max(0, Long.SIZE - Byte.SIZE - Long.numberOfLeadingZeros(differing));
        int[] ends = places(from, to, shift);
        for (int start = from; start < to; start += STRETCH) {
            heap.checkStopAndYield();
            scatter(start, Math.min(to, start + STRETCH), shift, ends);
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareTags, from, tags, from, to - from);
        int start = from;
        for (int end : ends) {
            if (end - start > 1) {
                sort(start, end);
            }
            start = end;
        }
    }

    private long differingBits(int from, int to) {
        long first = words[from];
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= words[i] ^ first;
        }
        return differing;
    }

    /** Where the words with each digit will start. */
    private int[] places(int from, int to, int shift) {
        int[] places = new int[DIGITS];
        for (int i = from; i < to; i++) {
            places[(int) (words[i] >>> shift) & (DIGITS - 1)]++;
        }
        for (int digit = 0, next = from; digit < DIGITS; digit++) {
            next += places[digit];
            places[digit] = next - places[digit];
        }
        return places;
    }

    private void scatter(int from, int to, int shift, int[] places) {
        for (int i = from; i < to; i++) {
            int place = places[(int) (words[i] >>> shift) & (DIGITS - 1)]++;
            spareWords[place] = words[i];
            spareTags[place] = tags[i];
        }
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next < to; next++) {
            long word = words[next];
            int tag = tags[next];
            int at = next;
            for (; at > from && word + Long.MIN_VALUE < words[at - 1] + Long.MIN_VALUE; at--) {
                words[at] = words[at - 1];
                tags[at] = tags[at - 1];
            }
            words[at] = word;
            tags[at] = tag;
        }
    }
}
