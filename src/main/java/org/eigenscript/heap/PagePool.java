package org.eigenscript.heap;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import java.util.Objects;

/** One VM's memory from the system: segments of pages for small blocks, and each large block by itself. */
public final class PagePool {
    /** A large block is preceded by its size and its place in {@link #largeBlocks}. */
    public static final int LARGE_SIZE = -16;

    private static final int LARGE_INDEX = -8;
    private static final int PAGES_PER_SEGMENT = 64;
    private static final int SPARE_PAGES = 2 * PAGES_PER_SEGMENT;

    private static final class Segment {
        final long allocation;
        final LongList unused = new LongList();

        Segment(long allocation) {
            this.allocation = allocation;
        }
    }

    /** One for each thread, by the number that its pages carry. */
    final List<Allocator> allocators = new CopyOnWriteArrayList<>();

    private final boolean checked;
    private final LongList largeBlocks = new LongList();
    private final List<@Nullable Segment> segments = new ArrayList<>();
    private final BitSet segmentsWithRoom = new BitSet();
    private int unusedPages;
    private volatile long bytes;
    private long peakBytes;
    private long largestBlock = Long.MAX_VALUE;

    PagePool(boolean checked) {
        this.checked = checked;
    }

    /** Bytes in use: pages, large blocks and whatever has been charged. */
    public long bytes() {
        return bytes;
    }

    /** Bytes that are held from the system, unused pages included. */
    synchronized long reservedBytes() {
        return bytes + (long) unusedPages * Page.SIZE;
    }

    public long peakBytes() {
        return peakBytes;
    }

    /** Counts memory that scripts hold outside the heap, such as stacks and code; negative when it is given back. */
    public synchronized void charge(long amount) {
        bytes += amount;
        peakBytes = Math.max(peakBytes, bytes);
    }

    /** Refuses any large block above a size, even where the cap leaves room for it. */
    public synchronized void setLargestBlock(long size) {
        largestBlock = size;
    }

    /** Low segments are filled first, so that high ones empty and go back to the system. */
    synchronized long takePage() {
        int index = segmentsWithRoom.nextSetBit(0);
        if (index < 0) {
            index = addSegment();
        }
        LongList unused = Objects.requireNonNull(segments.get(index)).unused;
        long page = unused.pop();
        segmentsWithRoom.set(index, !unused.isEmpty());
        unusedPages--;
        Memory.putInt(page + Page.SEGMENT, index);
        charge(Page.SIZE);
        return page;
    }

    private int addSegment() {
        long allocation = Memory.allocate((PAGES_PER_SEGMENT + 1L) * Page.SIZE);
        if (allocation == 0) {
            throw ScriptError.limit("out of memory: the system refused more");
        }
        Segment segment = new Segment(allocation);
        long first = (allocation + Page.SIZE - 1) & Page.MASK;
        for (int page = PAGES_PER_SEGMENT - 1; page >= 0; page--) {
            segment.unused.add(first + (long) page * Page.SIZE);
        }
        unusedPages += PAGES_PER_SEGMENT;
        int index = segments.indexOf(null);
        if (index < 0) {
            segments.add(segment);
            return segments.size() - 1;
        }
        segments.set(index, segment);
        return index;
    }

    synchronized void returnPage(long page) {
        int index = Memory.getInt(page + Page.SEGMENT);
        Segment segment = Objects.requireNonNull(segments.get(index));
        segment.unused.add(page);
        unusedPages++;
        charge(-Page.SIZE);
        // A checked heap keeps its memory, so that a stale pointer finds a poisoned block and not a fault.
        boolean surplus = segment.unused.size() == PAGES_PER_SEGMENT && unusedPages > SPARE_PAGES && !checked;
        segmentsWithRoom.set(index, !surplus);
        if (surplus) {
            segments.set(index, null);
            unusedPages -= PAGES_PER_SEGMENT;
            Memory.free(segment.allocation);
        }
    }

    /** A block of its own, or 0 when the heap would grow past a size, or the system refuses. */
    synchronized long takeLarge(long size, long ceiling) {
        long allocation = size > Math.min(largestBlock, ceiling - bytes) ? 0 : Memory.allocate(size - LARGE_SIZE);
        if (allocation == 0) {
            return 0;
        }
        long block = allocation - LARGE_SIZE;
        Memory.putLong(block + LARGE_SIZE, size);
        Memory.putLong(block + LARGE_INDEX, largeBlocks.size());
        largeBlocks.add(block);
        charge(size);
        return block;
    }

    static long largeSize(long block) {
        return Memory.getLong(block + LARGE_SIZE);
    }

    synchronized void returnLarge(long block) {
        long last = largeBlocks.pop();
        if (last != block) {
            long index = Memory.getLong(block + LARGE_INDEX);
            largeBlocks.set((int) index, last);
            Memory.putLong(last + LARGE_INDEX, index);
        }
        charge(-largeSize(block));
        Memory.free(block + LARGE_SIZE);
    }

    /** Visits every block that is in use. No other thread may be running. */
    void forEachBlock(LongConsumer visitor) {
        for (Allocator allocator : allocators) {
            for (int i = 0; i < allocator.pages.size(); i++) {
                long page = allocator.pages.get(i);
                for (long block = page + Page.FIRST_BLOCK, end = Page.end(page);
                        block < end;
                        block += Page.blockBytes(page)) {
                    if (Memory.getLong(block) != 0) {
                        visitor.accept(block);
                    }
                }
            }
        }
        for (int i = 0; i < largeBlocks.size(); i++) {
            visitor.accept(largeBlocks.get(i));
        }
    }

    /** How many blocks have ever been allocated. No other thread may be running. */
    public long allocations() {
        long count = 0;
        for (Allocator allocator : allocators) {
            count += allocator.allocations();
        }
        return count;
    }

    /** Gives all memory back, live or not. */
    synchronized void close() {
        while (!largeBlocks.isEmpty()) {
            returnLarge(largeBlocks.get(largeBlocks.size() - 1));
        }
        for (Segment segment : segments) {
            if (segment != null) {
                Memory.free(segment.allocation);
            }
        }
        allocators.clear();
        segments.clear();
        segmentsWithRoom.clear();
    }
}
