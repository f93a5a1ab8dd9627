package org.eigenscript.heap.gc;

import org.eigenscript.heap.Collector;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Sharing;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.alloc.Allocator;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.alloc.Page;
import org.eigenscript.heap.memory.HeapFault;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.memory.WorkList;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Frees the cycles that reference counts cannot.
 *
 * <p>Only a store into an object that already exists can close a cycle, so the write barrier flags such objects as
 * <em>candidates</em>. {@link TrialDeletion} walks out from them, and finds which are held from outside.
 *
 * <p>Frames and machine code need no maps of their references, because those are what is left of a count.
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

    private static final int MAX_YOUNG_BYTES = 512 << 10;

    private static final long STRESS_CEILING = 4 << 20;

    private final Space space;
    private final TrialDeletion inJava;
    private final Allocator allocator;
    private final long context;
    private final WorkList seen = new WorkList();
    private final WorkList work = new WorkList();

    private long allocatedAtLastCollection;
    private int youngBytes = FIRST_YOUNG_BYTES;
    private boolean stressIsFull;

    public CycleCollector(Space space, Allocator allocator, long context) {
        this.space = space;
        inJava = new TrialDeletion(space.edges);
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
        // It looks at as many objects as that allocation could have made.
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
            // The bound is above every count of objects and of slots that the heap has room for.
            collect(heap, 0, space.pool.bytes() / Long.BYTES);
            space.internTables.sweep(heap);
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

    /** Machine code does not read the counts of shared objects, which only a full collection meets. */
    private void collect(Heap heap, int stopAt, long maxObjects) {
        Collector.Passes faster = space.machinePasses;
        Collector.Passes passes = faster == null || (space.threaded && stopAt == 0) ? inJava : faster;
        boolean balanced = seen.isEmpty() || passes.run(heap, seen, work, stopAt, maxObjects);
        if (!balanced) {
            inJava.undo(seen, work);
        }
        seen.clear();
        work.clear();
        allocatedAtLastCollection = allocator.allocatedBytes;
        if (!balanced) {
            throw new HeapFault("the collector found more references to an object than its count allows");
        }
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
                Memory.putByte(block + Header.MARK, Header.SEEN);
                seen.add(Value.pointer(Kind.ofCode(Memory.getByte(block + Header.KIND)), block));
            }
        }
        return true;
    }

    @Override
    public void close() {
        seen.free();
        work.free();
    }
}
