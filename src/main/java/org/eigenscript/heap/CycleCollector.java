package org.eigenscript.heap;

/**
 * Frees the cycles that reference counts cannot.
 *
 * <p>It walks out from the candidates and subtracts the references that it finds from the counts. An object with
 * references left over is held from outside, so it and all it reaches are live; the rest is garbage. Frames and machine
 * code need no maps, because their references are exactly what is left over.
 *
 * <p>A young collection starts from the candidates that are new and stops at old objects. A full one starts from all
 * candidates, each time the heap has doubled, which keeps the total work linear in allocation.
 */
public final class CycleCollector {
    private static final long YOUNG_BYTES = 1 << 20;
    private static final long MIN_FULL_GROWTH = 1 << 20;
    private static final long STRESS_CEILING = 4 << 20;

    /** Small allocations may pass the cap by this much before the next error, so that a handler has room to run. */
    private static final long RESERVE = 1 << 20;

    private static final int UNSEEN = 0;
    private static final int SEEN = 1;
    private static final int LIVE = 2;

    private final Space space;
    private final EdgeTable edges;
    private final Allocator allocator;
    private final long context;
    private final LongList seen = new LongList();
    private final LongList work = new LongList();

    private long allocatedAtLastCollection;
    private long fullThreshold;
    private long cap;
    private long collections;
    private long maxPauseNanos;

    CycleCollector(Space space, Allocator allocator, long context) {
        this.space = space;
        this.edges = space.edges;
        this.allocator = allocator;
        this.context = context;
        cap = space.options.maxBytes();
        fullThreshold = Math.min(cap, 2 * MIN_FULL_GROWTH);
    }

    public long collections() { return collections; }

    public long maxPauseNanos() { return maxPauseNanos; }

    void addCandidate(long value) {
        Header.set(value, Header.CANDIDATE);
        long page = Value.address(value) & Page.MASK;
        if (!Header.has(value, Header.OLD) && Memory.getInt(page + Page.DIRTY) == 0) {
            Memory.putInt(page + Page.DIRTY, 1);
            Memory.putLong(page + Page.NEXT_DIRTY, Memory.getLong(context + Context.DIRTY_PAGES));
            Memory.putLong(context + Context.DIRTY_PAGES, page);
        }
    }

    boolean isDue() { return space.bytes() > fullThreshold || isYoungDue() || isStressed(); }

    private boolean isYoungDue() {
        return allocator.allocatedBytes - allocatedAtLastCollection > YOUNG_BYTES && Memory.getLong(context + Context.DIRTY_PAGES) != 0;
    }

    private boolean isStressed() { return space.options.stressed() && space.bytes() < STRESS_CEILING; }

    void collectIfDue(Heap heap) {
        if (isStressed()) {
            // Young and full collections alternate, and the next safepoint comes at once.
            collect(heap, collections % 2 == 1);
            heap.requestSafepoint();
        } else if (isYoungDue()) {
            collect(heap, false);
        }
        if (space.bytes() > fullThreshold) {
            long allowed = cap;
            collectAll(heap);
            if (space.bytes() > allowed) {
                throw heap.outOfMemory();
            }
        }
    }

    /** A full collection. */
    public void collectAll(Heap heap) { collect(heap, true); }

    private void collect(Heap heap, boolean full) {
        long started = System.nanoTime();
        heap.destroyDoomed();
        gatherCandidates(full);
        int stopAt = full ? 0 : Header.OLD;
        subtractInternalReferences(stopAt);
        markLive();
        freeGarbage(heap);
        if (full) {
            space.canon.sweep(heap);
            allocator.trim();
            long live = space.bytes();
            long limit = space.options.maxBytes();
            cap = live > limit ? live + RESERVE : limit;
            fullThreshold = Math.min(cap, live + Math.max(MIN_FULL_GROWTH, live));
        }
        allocatedAtLastCollection = allocator.allocatedBytes;
        collections++;
        maxPauseNanos = Math.max(maxPauseNanos, System.nanoTime() - started);
    }

    private void gatherCandidates(boolean full) {
        for (long page = Memory.getLong(context + Context.DIRTY_PAGES); page != 0; page = Memory.getLong(page + Page.NEXT_DIRTY)) {
            Memory.putInt(page + Page.DIRTY, 0);
            if (!full) {
                gather(page, Header.CANDIDATE | Header.OLD);
            }
        }
        Memory.putLong(context + Context.DIRTY_PAGES, 0);
        for (int i = 0; full && i < allocator.pages.size(); i++) {
            gather(allocator.pages.get(i), Header.CANDIDATE);
        }
    }

    private void gather(long page, int flagsThatMatter) {
        int step = Page.blockBytes(page);
        for (long block = page + Page.FIRST_BLOCK, end = Page.end(page); block < end; block += step) {
            if ((Memory.getByte(block + Header.FLAGS) & flagsThatMatter) == Header.CANDIDATE) {
                Memory.putByte(block + Header.MARK, SEEN);
                seen.add(Value.pointer(Kind.ofCode(Memory.getByte(block + Header.KIND)), block));
            }
        }
    }

    private void subtractInternalReferences(int stopAt) {
        boolean balanced = true;
        for (int next = 0; next < seen.size(); next++) {
            edges.walk(seen.get(next), work);
            while (!work.isEmpty()) {
                long child = work.pop();
                if (!Header.has(child, stopAt)) {
                    balanced &= adjustCount(child, -1) >= 0;
                    if (mark(child) == UNSEEN) {
                        setMark(child, SEEN);
                        seen.add(child);
                    }
                }
            }
        }
        if (!balanced) {
            for (int i = 0; i < seen.size(); i++) {
                restoreCountsFrom(seen.get(i));
            }
            for (int i = 0; i < seen.size(); i++) {
                setMark(seen.get(i), UNSEEN);
            }
            seen.clear();
            throw new HeapFault("the collector found more references to an object than its count allows");
        }
    }

    /** Colours what is held from outside and all that it reaches, and gives back the references between them. */
    private void markLive() {
        for (int i = 0; i < seen.size(); i++) {
            long root = seen.get(i);
            if (mark(root) != SEEN || Header.count(root) == 0) {
                continue;
            }
            setMark(root, LIVE);
            edges.walk(root, work);
            while (!work.isEmpty()) {
                long child = work.pop();
                int mark = mark(child);
                if (mark != UNSEEN) {
                    adjustCount(child, 1);
                }
                if (mark == SEEN) {
                    setMark(child, LIVE);
                    edges.walk(child, work);
                }
            }
        }
    }

    private void restoreCountsFrom(long value) {
        edges.walk(value, work);
        while (!work.isEmpty()) {
            long child = work.pop();
            if (mark(child) != UNSEEN) {
                adjustCount(child, 1);
            }
        }
    }

    private void freeGarbage(Heap heap) {
        for (int i = 0; i < seen.size(); i++) {
            if (mark(seen.get(i)) == SEEN) {
                restoreCountsFrom(seen.get(i));
            }
        }
        int garbage = 0;
        for (int i = 0; i < seen.size(); i++) {
            long value = seen.get(i);
            if (mark(value) == LIVE) {
                Header.set(value, Header.OLD);
            } else {
                // The extra reference keeps it whole while its neighbours are cleared.
                adjustCount(value, 1);
                seen.set(garbage++, value);
            }
            setMark(value, UNSEEN);
        }
        for (int i = 0; i < garbage; i++) {
            edges.clear(heap, seen.get(i));
        }
        for (int i = 0; i < garbage; i++) {
            heap.release(seen.get(i));
        }
        seen.clear();
        work.clear();
    }

    private static int mark(long value) { return Memory.getByte(Value.address(value) + Header.MARK); }

    private static void setMark(long value, int mark) { Memory.putByte(Value.address(value) + Header.MARK, mark); }

    private static int adjustCount(long value, int change) {
        int count = Header.count(value) + change;
        Memory.putInt(Value.address(value) + Header.COUNT, count);
        return count;
    }
}
