package org.eigenscript.heap;

import java.lang.invoke.VarHandle;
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
        VarHandle.releaseFence();
    }

    /** Brings every count up to date, and frees what has died or been outgrown since the last stop. */
    static void settle(Heap stopper) {
        List<Heap> heaps = stopper.space().world.heaps;
        for (Heap heap : heaps) {
            heap.destroyDoomed();
        }
        finishRemovals(stopper, heaps);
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

    /** Closing holes moves values, so every hole is emptied first. */
    private static void finishRemovals(Heap stopper, List<Heap> heaps) {
        for (Heap heap : heaps) {
            for (int i = 0; i < heap.removals.size(); i += 2) {
                Dicts.emptyHole(stopper, heap.removals.get(i), (int) heap.removals.get(i + 1));
            }
        }
        for (Heap heap : heaps) {
            for (int i = 0; i < heap.removals.size(); i += 2) {
                Dicts.closeHoles(stopper, heap.removals.get(i));
            }
            heap.removals.clear();
        }
    }

    /**
     * Checks the two rules that let a thread tell from one count whether it needs a lock: a shared object points only at
     * shared ones, and a dict's private shape is shared only if the dict is. No other thread may be running.
     */
    static void verify(Space space, WorkList children) {
        space.pool.forEachBlock(block -> {
            Kind kind = Kind.ofCode(Memory.getByte(block + Header.KIND));
            long value = Value.pointer(kind, block);
            if (Header.isShared(value) && kind != Kind.QUEUE) {
                space.edges.walk(value, Value.FIRST_HEAP, children);
                while (!children.isEmpty()) {
                    long child = children.pop();
                    if (!Header.isShared(child)) {
                        children.clear();
                        throw new HeapFault("a shared " + kind.label() + " holds a " + Value.typeName(child)
                                + " that is not shared");
                    }
                }
            } else if (kind == Kind.DICT
                    && !Shapes.isShared(Dicts.shape(value))
                    && Header.isShared(Dicts.shape(value))) {
                throw new HeapFault("a dict that is not shared has a private shape that is");
            }
        });
    }

    /** Makes every object plain again. The counts must be exact. */
    static void unshareAll(Space space) {
        space.pool.forEachBlock(block -> {
            int count = Memory.getInt(block + Header.COUNT);
            if (count < 0) {
                Memory.putInt(block + Header.COUNT, count - Header.SHARED_BIAS);
            }
        });
    }
}
