package org.eigenscript.heap;

import org.eigenscript.heap.alloc.Allocator;
import org.eigenscript.heap.memory.WorkList;

/** One thread's cycle collector, as its heap sees it. */
public interface Collector {
    /** In bytes. */
    int SMALLEST_CYCLIC_OBJECT = 32;

    /** Makes the collector of a thread with this allocator and this {@code Context}. */
    interface Factory {
        Collector create(Space space, Allocator allocator, long context);
    }

    /** The passes over the objects that a collection starts from. */
    interface Passes {
        /**
         * Frees the garbage among them and all that they reach. Not looking at an object only keeps more alive.
         *
         * @param seen the objects, marked as {@link Header#SEEN}; it gains those that they reach
         * @param stopAt the flags of an object that is not looked at
         * @param maxObjects the most that are looked at, and the longest run of slots
         * @return false if the counts do not add up; it has then only subtracted from them
         */
        boolean run(Heap heap, WorkList seen, WorkList work, int stopAt, long maxObjects);
    }

    boolean isDue();

    /** Raises a {@code limit} error if the heap is over its cap even after a full collection. */
    void collectIfDue(Heap heap);

    /** A full collection, with all threads stopped. Returns the bytes that are in use after it. */
    long collectAll(Heap heap);

    void close();
}
