package org.eigenscript.heap;

/** One thread's cycle collector, as its heap sees it. */
public interface Collector {
    /** Makes the collector of a thread with this allocator and this {@link Context}. */
    interface Factory {
        Collector create(Space space, Allocator allocator, long context);
    }

    boolean isDue();

    /** Raises a {@code limit} error if the heap is over its cap even after a full collection. */
    void collectIfDue(Heap heap);

    /** A full collection, with all threads stopped. Returns the bytes that are in use after it. */
    long collectAll(Heap heap);

    void close();
}
