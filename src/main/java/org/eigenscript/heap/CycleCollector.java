package org.eigenscript.heap;

/**
 * Frees the cycles that reference counts cannot.
 *
 * <p>Only a store into an object that already exists can close a cycle, so the write barrier flags such objects as
 * <em>candidates</em>. The collector walks out from them and subtracts each reference that it finds from its target's count.
 * An object with references left over is held from outside, so it and all that it reaches are live; the rest is garbage.
 *
 * <pre>
 *  a variable --&gt; A &lt;--&gt; B        C &lt;--&gt; D
 *
 *  counts         2      1        1      1
 *  subtracted     1      0        0      0     A is held from outside
 *  marked         live   live     -      -     counts are restored on the way
 *  then                           cleared, and freed by their counts
 * </pre>
 *
 * <p>Frames and machine code need no maps of their references, because those are exactly what is left over.
 *
 * <p>A young collection starts from the candidates that are new and stops at old objects. It looks at a bounded number of
 * objects, so its pause is short whatever the heap holds; what it does not reach counts as outside. A full one starts from
 * all candidates, each time the heap has doubled, which keeps the total work linear in allocation.
 */
public final class CycleCollector implements Collector {
    /**
     * Allocation between young collections. It starts small and grows, so that the first few, which run before the JVM
     * has compiled this class, are short too.
     */
    private static final int FIRST_YOUNG_BYTES = 2 << 10;

    private static final int MAX_YOUNG_BYTES = 128 << 10;

    /** A young collection looks at as many objects as that allocation could have made. */
    private static final int SMALLEST_CYCLIC_OBJECT = 32;

    private static final long STRESS_CEILING = 4 << 20;
    private static final long FIRST_CYCLIC = Value.pointer(Kind.FIRST_CYCLIC, 0);

    private static final int UNSEEN = 0;
    private static final int SEEN = 1;
    private static final int LIVE = 2;

    /** Seen, but its children were not; it is taken to be live. */
    private static final int SKIPPED = 3;

    private final Space space;
    private final EdgeTable edges;
    private final Allocator allocator;
    private final long context;
    private final WorkList seen = new WorkList();
    private final WorkList work = new WorkList();

    private long allocatedAtLastCollection;
    private int youngBytes = FIRST_YOUNG_BYTES;
    private boolean stressIsFull;

    public CycleCollector(Space space, Allocator allocator, long context) {
        this.space = space;
        this.edges = space.edges;
        this.allocator = allocator;
        this.context = context;
    }



    @Override
public boolean isDue() {
        return space.budget.isFullCollectionDue(space.pool.bytes()) || isYoungDue() || isStressed();
    }

    private boolean isYoungDue() {
        return allocator.allocatedBytes - allocatedAtLastCollection > youngBytes
                && Memory.getLong(context + Context.DIRTY_PAGES) != 0;
    }

    private boolean isStressed() {
        return space.options.stressed() && space.pool.bytes() < STRESS_CEILING;
    }

    @Override
public void collectIfDue(Heap heap) {
        boolean stressed = isStressed();
        // Under stress, young and full collections alternate, and the next safepoint comes at once.
        stressIsFull = stressed && !stressIsFull;
        if (stressed ? !stressIsFull : isYoungDue()) {
            collectYoung(heap);
        }
        if (stressIsFull || space.budget.isFullCollectionDue(space.pool.bytes())) {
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
        int maxObjects = youngBytes / SMALLEST_CYCLIC_OBJECT;
        long page;
        while ((page = Memory.getLong(context + Context.DIRTY_PAGES)) != 0
                && gather(page, Header.CANDIDATE | Header.OLD, maxObjects)) {
            forgetDirtyPage(context);
        }
        collect(heap, Header.OLD, 2L * maxObjects);
        youngBytes = Math.min(MAX_YOUNG_BYTES, youngBytes + youngBytes / 16);
        space.budget.record(false, System.nanoTime() - started);
    }

    @Override
    public long collectAll(Heap heap) {
        long started = System.nanoTime();
        heap.stopAndSettle();
        try {
            if (space.threaded && space.options.checked()) {
                Sharing.verify(space, work);
            }
            for (Heap each : space.world.heaps) {
                while (Memory.getLong(each.context() + Context.DIRTY_PAGES) != 0) {
                    forgetDirtyPage(each.context());
                }
                for (int i = 0; i < each.allocator.pages.size(); i++) {
                    gather(each.allocator.pages.get(i), Header.CANDIDATE, Long.MAX_VALUE);
                }
            }
            collect(heap, 0, Long.MAX_VALUE);
            space.canon.sweep(heap);
            for (Heap each : space.world.heaps) {
                each.allocator.trim();
            }
            space.budget.afterFullCollection(space.pool.bytes());
            space.budget.record(true, System.nanoTime() - started);
            return space.pool.bytes();
        } finally {
            heap.resumeUnsettled();
        }
    }

    private void collect(Heap heap, int stopAt, long maxObjects) {
        subtractInternalReferences(stopAt, maxObjects);
        if (markLive() < seen.size()) {
            restoreCountsOfUnproven();
        }
        freeGarbage(heap);
        allocatedAtLastCollection = allocator.allocatedBytes;
    }

    private static void forgetDirtyPage(long owner) {
        long page = Memory.getLong(owner + Context.DIRTY_PAGES);
        Memory.putLong(owner + Context.DIRTY_PAGES, Memory.getLong(page + Page.NEXT_DIRTY));
        Memory.putInt(page + Page.DIRTY, 0);
    }

    /** Adds a page's candidates to those seen. Returns false if that would be too many. */
    private boolean gather(long page, int flagsThatMatter, long maxObjects) {
        // A header with a mark is that of an object which another thread is destroying, and has become a link.
        long mask = (long) flagsThatMatter << (Header.FLAGS * Byte.SIZE) | 0xFFL << (Header.MARK * Byte.SIZE);
        int step = Page.blockBytes(page);
        for (long block = page + Page.FIRST_BLOCK, end = Page.end(page); block < end; block += step) {
            if ((Memory.getLong(block) & mask) == (long) Header.CANDIDATE << (Header.FLAGS * Byte.SIZE)) {
                if (seen.size() == maxObjects) {
                    return false;
                }
                Memory.putByte(block + Header.MARK, SEEN);
                seen.add(Value.pointer(Kind.ofCode(Memory.getByte(block + Header.KIND)), block));
            }
        }
        return true;
    }

    /** Gives up on whatever is old, too wide, or one too many: not looking at an object only keeps more alive. */
    private void subtractInternalReferences(int stopAt, long maxObjects) {
        boolean balanced = true;
        for (long next = 0; next < seen.size(); next++) {
            long value = seen.get(next);
            if (stopAt != 0 && edges.slotCount(value) > maxObjects) {
                setMark(value, SKIPPED);
                continue;
            }
            balanced &= subtractFrom(value, stopAt, maxObjects);
        }
        if (!balanced) {
            restoreCountsOfUnproven();
            for (long i = 0; i < seen.size(); i++) {
                setMark(seen.get(i), UNSEEN);
            }
            seen.clear();
            throw new HeapFault("the collector found more references to an object than its count allows");
        }
    }

    private boolean subtractFrom(long value, int stopAt, long maxObjects) {
        boolean balanced = true;
        edges.walk(value, FIRST_CYCLIC, work);
        while (!work.isEmpty()) {
            long child = work.pop();
            if (mark(child) == UNSEEN) {
                if (Header.has(child, stopAt) || seen.size() >= maxObjects) {
                    continue;
                }
                setMark(child, SEEN);
                seen.add(child);
            }
            balanced &= Header.references(child) > 0;
            Header.adjustCount(child, -1);
        }
        return balanced;
    }

    /** Colours what is held from outside and all that it reaches, gives back the references between them, and counts them. */
    private long markLive() {
        long live = 0;
        for (long i = 0; i < seen.size() && live < seen.size(); i++) {
            long root = seen.get(i);
            if (mark(root) != SEEN || Header.references(root) == 0) {
                continue;
            }
            setMark(root, LIVE);
            live++;
            edges.walk(root, FIRST_CYCLIC, work);
            while (!work.isEmpty()) {
                long child = work.pop();
                int mark = mark(child);
                if (mark != UNSEEN) {
                    Header.adjustCount(child, 1);
                }
                if (mark == SEEN) {
                    setMark(child, LIVE);
                    live++;
                    edges.walk(child, FIRST_CYCLIC, work);
                }
            }
        }
        return live;
    }

    /** Gives back the references of the objects that are not known to be live. */
    private void restoreCountsOfUnproven() {
        for (long i = 0; i < seen.size(); i++) {
            if (mark(seen.get(i)) == SEEN) {
                restoreCountsFrom(seen.get(i));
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
        long garbage = 0;
        for (long i = 0; i < seen.size(); i++) {
            long value = seen.get(i);
            if (mark(value) != SEEN) {
                Header.set(value, Header.OLD);
            } else {
                // The extra reference keeps it whole while its neighbours are cleared.
                Header.adjustCount(value, 1);
                seen.set(garbage++, value);
            }
            setMark(value, UNSEEN);
        }
        for (long i = 0; i < garbage; i++) {
            edges.clear(heap, seen.get(i));
        }
        for (long i = 0; i < garbage; i++) {
            heap.release(seen.get(i));
        }
        seen.clear();
        work.clear();
    }

    @Override
public void close() {
        seen.free();
        work.free();
    }

    private static int mark(long value) {
        return Memory.getByte(Value.address(value) + Header.MARK);
    }

    private static void setMark(long value, int mark) {
        Memory.putByte(Value.address(value) + Header.MARK, mark);
    }
}
