package org.eigenscript.heap;

import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * How objects become reachable by several threads, and how they die or become plain again.
 *
 * <p>Most objects are only ever seen by one thread, and should not pay for locks or atomic counts. So an object starts out
 * <em>plain</em>, and is marked <em>shared</em>, by a negative count, before a second thread can reach it. Two rules make that
 * one test enough: a shared object points only at shared ones, and the write barrier shares whatever is stored into one.
 *
 * <pre>
 *  thread 1                      shared                      thread 2
 *  plain --&gt; plain ------------&gt; globals --&gt; list &lt;--------- plain
 *                                   |
 *  pending counts: list +1          v                        pending counts: list -1
 *                                function
 * </pre>
 *
 * <p>A thread notes its references to shared objects in {@linkplain SharedCounts a table of its own}. The real counts are
 * right only while all threads are stopped, so only then does a shared object die. That is what lets readers hold no lock:
 * nothing that one has found is freed or moved before its next safepoint. {@link #settle} does all that has been put off.
 *
 * <p>A {@linkplain Queues queue} is the one exception to the first rule, since a waiting message belongs to no thread.
 */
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
