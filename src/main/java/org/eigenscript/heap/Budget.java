package org.eigenscript.heap;

/** When the next full collection is due, and how far the heap may grow. All threads of a VM share one. */
public final class Budget {
    /** How many collections there have been, and the longest of each sort. */
 public record Collections(long count, long maxYoungNanos, long maxFullNanos) {}

 private static final long MIN_GROWTH = 1 << 20;

    /** After an error the heap may pass its cap by this much before the next one, so that a handler has room to run. */
    private static final long RESERVE = 1 << 20;

    private final long limit;
    private volatile long threshold;
    private volatile long allowed;
    private long collections;
    private long maxYoungNanos;
    private long maxFullNanos;

    Budget(long limit) {
        this.limit = limit;
        afterFullCollection(MIN_GROWTH);
    }

    boolean isFullCollectionDue(long bytes) {
        return bytes > threshold;
    }

    long allowed() {
        return allowed;
    }

    /** The heap may double before the next one, which keeps the total work linear in allocation. */
    void afterFullCollection(long live) {
        allowed = live > limit ? live + RESERVE : limit;
        threshold = Math.min(allowed, live + Math.max(MIN_GROWTH, live));
    }

    synchronized void record(boolean full, long nanos) {
        collections++;
        if (full) {
            maxFullNanos = Math.max(maxFullNanos, nanos);
        } else {
            maxYoungNanos = Math.max(maxYoungNanos, nanos);
        }
    }

    synchronized Collections summary() {
        return new Collections(collections, maxYoungNanos, maxFullNanos);
    }
}
