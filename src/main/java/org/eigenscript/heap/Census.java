package org.eigenscript.heap;

import java.util.ArrayList;
import java.util.List;
/** The live blocks of a heap, by kind. */
public final class Census {
    private final long[] blocks = new long[Kind.values().length];
    private final long[] bytes = new long[blocks.length];

    public Census(Heap heap) {
        heap.destroyDoomed();
        LongList pages = heap.allocator.pages;
        for (int i = 0; i < pages.size(); i++) {
            long page = pages.get(i);
            int step = Page.blockBytes(page);
            for (long block = page + Page.FIRST_BLOCK, end = Page.end(page); block < end; block += step) {
                count(block, step);
            }
        }
        LongList large = heap.space().largeBlocks;
        for (int i = 0; i < large.size(); i++) {
            count(large.get(i), Space.largeSize(large.get(i)));
        }
    }

    private void count(long block, long size) {
        int kind = Memory.getByte(block + Header.KIND);
        if (kind != Kind.FREE.code()) {
            blocks[kind]++;
            bytes[kind] += size;
        }
    }

    public long blocks(Kind kind) { return blocks[kind.code()]; }

    public long totalBytes() {
        long total = 0;
        for (long amount : bytes) {
            total += amount;
        }
        return total;
    }

    /** For example {@code 2 str, 1 list}. */
    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (blocks(kind) > 0) {
                parts.add(blocks(kind) + " " + kind.label());
            }
        }
        return String.join(", ", parts);
    }
}
