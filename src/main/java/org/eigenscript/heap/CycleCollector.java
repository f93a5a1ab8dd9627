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
    private static final long STRESS_CEILING = 4 << 20;
    private static final long FIRST_CYCLIC = Value.pointer(Kind.FIRST_CYCLIC, 0);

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
    private boolean stressIsFull;

    CycleCollector(Space space, Allocator allocator, long context) {
        this.space = space;
        this.edges = space.edges;
        this.allocator = allocator;
        this.context = context;
    }

    void addCandidate(long value) {
        Header.set(value, Header.CANDIDATE);
        long page = Value.address(value) & Page.MASK;
        if (!Header.has(value, Header.OLD) && Memory.getInt(page + Page.DIRTY) == 0) {
            Memory.putInt(page + Page.DIRTY, 1);
            Memory.putLong(page + Page.NEXT_DIRTY, Memory.getLong(context + Context.DIRTY_PAGES));
            Memory.putLong(context + Context.DIRTY_PAGES, page);
        }
    }

    boolean isDue() {
        return space.budget.isFullCollectionDue(space.bytes()) || isYoungDue() || isStressed();
    }

    private boolean isYoungDue() {
        return allocator.allocatedBytes - allocatedAtLastCollection > YOUNG_BYTES
                && Memory.getLong(context + Context.DIRTY_PAGES) != 0;
    }

    private boolean isStressed() {
        return space.options.stressed() && space.bytes() < STRESS_CEILING;
    }

    void collectIfDue(Heap heap) {
        boolean stressed = isStressed();
        // Under stress, young and full collections alternate, and the next safepoint comes at once.
        stressIsFull = stressed && !stressIsFull;
        if (stressed ? !stressIsFull : isYoungDue()) {
            collectYoung(heap);
        }
        if (stressIsFull || space.budget.isFullCollectionDue(space.bytes())) {
            long allowed = space.budget.allowed();
            if (collectAll(heap) > allowed) {
                throw heap.outOfMemory();
            }
        }
        if (stressed) {
            heap.requestSafepoint();
        }
    }

    /** Other threads run on meanwhile: whatever they can reach is old. */
    void collectYoung(Heap heap) {
        long started = System.nanoTime();
        heap.destroyDoomed();
        forgetDirtyPages(context, true);
        collect(heap, Header.OLD);
        space.budget.record(false, System.nanoTime() - started);
    }

    /** A full collection, with all threads stopped. Returns the bytes that are in use after it. */
    public long collectAll(Heap heap) {
        long started = System.nanoTime();
        heap.stopAndSettle();
        try {
            for (Heap each : space.world.heaps) {
                forgetDirtyPages(each.context(), false);
                for (int i = 0; i < each.allocator.pages.size(); i++) {
                    gather(each.allocator.pages.get(i), Header.CANDIDATE);
                }
            }
            collect(heap, 0);
            space.canon.sweep(heap);
            for (Heap each : space.world.heaps) {
                each.allocator.trim();
            }
            space.budget.afterFullCollection(space.bytes());
            space.budget.record(true, System.nanoTime() - started);
            return space.bytes();
        } finally {
            heap.resumeUnsettled();
        }
    }

    private void collect(Heap heap, int stopAt) {
        subtractInternalReferences(stopAt);
        markLive();
        freeGarbage(heap);
        allocatedAtLastCollection = allocator.allocatedBytes;
    }

    private void forgetDirtyPages(long owner, boolean gathers) {
        for (long page = Memory.getLong(owner + Context.DIRTY_PAGES);
                page != 0;
                page = Memory.getLong(page + Page.NEXT_DIRTY)) {
            Memory.putInt(page + Page.DIRTY, 0);
            if (gathers) {
                gather(page, Header.CANDIDATE | Header.OLD);
            }
        }
        Memory.putLong(owner + Context.DIRTY_PAGES, 0);
    }

    private void gather(long page, int flagsThatMatter) {
        // A header with a mark is that of an object which another thread is destroying, and has become a link.
        long mask = (long) flagsThatMatter << (Header.FLAGS * Byte.SIZE) | 0xFFL << (Header.MARK * Byte.SIZE);
        int step = Page.blockBytes(page);
        for (long block = page + Page.FIRST_BLOCK, end = Page.end(page); block < end; block += step) {
            if ((Memory.getLong(block) & mask) == (long) Header.CANDIDATE << (Header.FLAGS * Byte.SIZE)) {
                Memory.putByte(block + Header.MARK, SEEN);
                seen.add(Value.pointer(Kind.ofCode(Memory.getByte(block + Header.KIND)), block));
            }
        }
    }

    private void subtractInternalReferences(int stopAt) {
        boolean balanced = true;
        for (int next = 0; next < seen.size(); next++) {
            edges.walk(seen.get(next), FIRST_CYCLIC, work);
            while (!work.isEmpty()) {
                long child = work.pop();
                if (!Header.has(child, stopAt)) {
                    balanced &= Header.references(child) > 0;
                    Header.adjustCount(child, -1);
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
            if (mark(root) != SEEN || Header.references(root) == 0) {
                continue;
            }
            setMark(root, LIVE);
            edges.walk(root, FIRST_CYCLIC, work);
            while (!work.isEmpty()) {
                long child = work.pop();
                int mark = mark(child);
                if (mark != UNSEEN) {
                    Header.adjustCount(child, 1);
                }
                if (mark == SEEN) {
                    setMark(child, LIVE);
                    edges.walk(child, FIRST_CYCLIC, work);
                }
            }
        }
    }

    private void restoreCountsFrom(long value) {
        edges.walk(value, FIRST_CYCLIC, work);
        while (!work.isEmpty()) {
            long child = work.pop();
            if (mark(child) != UNSEEN) {
                Header.adjustCount(child, 1);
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
                Header.adjustCount(value, 1);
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

    private static int mark(long value) {
        return Memory.getByte(Value.address(value) + Header.MARK);
    }

    private static void setMark(long value, int mark) {
        Memory.putByte(Value.address(value) + Header.MARK, mark);
    }
}
