package org.eigenscript.heap.alloc;

import org.eigenscript.heap.memory.Memory;

/**
 * An aligned run of equal blocks. Freed blocks gather on the page's own list, and the allocator takes that list whole,
 * so neither allocating nor freeing keeps a total up to date.
 */
public final class Page {
    public static final int SIZE = 32 * 1024;
    public static final long MASK = -SIZE;

    /** Address of the first block freed since the allocator last took the list. */
    public static final int FREE = 0;

    /** int: frees still needed before the page is worth reusing. It runs on below zero. */
    public static final int COUNTDOWN = 8;

    /** int: nonzero while the page is on its thread's list of pages with young candidates. */
    public static final int DIRTY = 12;

    public static final int NEXT_REUSABLE = 16;
    public static final int NEXT_DIRTY = 24;

    static final int SIZE_CLASS = 32; // int

    /** int: the page's place in its allocator's list of all pages. */
    static final int INDEX = 36;

    /** int: the segment that the page was cut from. */
    static final int SEGMENT = 40;

    public static final int BLOCK_BYTES = 44; // int

    /** The {@link Context} of the one thread that may change the page's lists, and that thread's number. */
    public static final int OWNER = 48;

    static final int OWNER_INDEX = 56; // int

    public static final int FIRST_BLOCK = 64;

    private Page() {}

    static int sizeClass(long page) {
        return Memory.getInt(page + SIZE_CLASS);
    }

    public static int blockBytes(long page) {
        return Memory.getInt(page + BLOCK_BYTES);
    }

    static int capacity(long page) {
        return (SIZE - FIRST_BLOCK) / blockBytes(page);
    }

    public static long end(long page) {
        return page + FIRST_BLOCK + (long) capacity(page) * blockBytes(page);
    }

    /** Reusing a page for a block or two would send every allocation down the slow path. */
    static int reuseThreshold(long page) {
        return Math.max(1, capacity(page) / 8);
    }

    static int freeBlocks(long page) {
        return reuseThreshold(page) - Memory.getInt(page + COUNTDOWN);
    }
}
