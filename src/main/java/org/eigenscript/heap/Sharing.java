package org.eigenscript.heap;

import java.util.List;

/** How objects become reachable by several threads, and how they die or become plain again while all threads are stopped. */
final class Sharing {
    private Sharing() {}

    /** Marks a value and all that it reaches. A shared object points only at shared ones, so the walk stops at those. */
    static void share(EdgeTable edges, long root, WorkList work) {
        work.add(root);
        while (!work.isEmpty()) {
            long value = work.pop();
            if (Value.isHeap(value) && !Header.isShared(value)) {
                // With both flags set, nothing has to write the flags of a shared object again.
                Header.set(value, Value.canCycle(value) ? Header.OLD | Header.CANDIDATE : Header.OLD);
                Header.adjustCount(value, Header.SHARED_BIAS);
                edges.walk(value, Value.FIRST_HEAP, work);
            }
        }
        work.clear();
        java.lang.invoke.VarHandle.releaseFence();
    }

    /** Brings every count up to date, and frees what has died or been outgrown since the last stop. */
    static void settle(Heap stopper) {
        List<Heap> heaps = stopper.space().world.heaps;
        for (Heap heap : heaps) {
            heap.destroyDoomed();
        }
        for (Heap heap : heaps) {
            heap.sharedCounts.flushAll();
        }
        LongList dead = new LongList();
        for (Heap heap : heaps) {
            for (LongList doubtful = heap.sharedCounts.doubtful; !doubtful.isEmpty(); ) {
                long object = doubtful.pop();
                if (Memory.getInt(object + Header.COUNT) == Header.SHARED_BIAS) {
                    // One plain reference, so that it is listed once and outlives its dead neighbours.
                    Memory.putInt(object + Header.COUNT, 1);
                    dead.add(Value.pointer(Kind.ofCode(Memory.getByte(object + Header.KIND)), object));
                }
            }
            heap.sharedCounts.doubtful.clear();
        }
        stopper.space().countsAreExact = true;
        while (!dead.isEmpty()) {
            stopper.release(dead.pop());
        }
        for (Heap heap : heaps) {
            while (!heap.outgrown.isEmpty()) {
                stopper.free(heap.outgrown.pop());
            }
            heap.allocator.takeReturnedBlocks();
        }
    }

    /** Makes every object plain again. The counts must be exact. */
    static void unshareAll(Space space) {
        space.forEachBlock(block -> {
            int count = Memory.getInt(block + Header.COUNT);
            if (count < 0) {
                Memory.putInt(block + Header.COUNT, count - Header.SHARED_BIAS);
            }
        });
    }
}
