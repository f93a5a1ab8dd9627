package org.eigenscript.heap;

import java.util.ArrayList;
import java.util.List;

/** The live blocks of a heap, by kind. */
public final class Census {
    private final long[] blocks = new long[Kind.values().length];
    private final long[] bytes = new long[blocks.length];

    /** Counts the live blocks of all threads. */
    public static Census of(Heap heap) {
        heap.stopAndSettle();
        try {
            return new Census(heap.space());
        } finally {
            heap.resumeUnsettled();
        }
    }

    private Census(Space space) {
        space.pool.forEachBlock(block -> {
            int kind = Memory.getByte(block + Header.KIND);
            blocks[kind]++;
            bytes[kind] += Heap.blockBytes(block);
        });
    }

    public long bytes(Kind kind) {
        return bytes[kind.code()];
    }

    public long blocks(Kind kind) {
        return blocks[kind.code()];
    }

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
