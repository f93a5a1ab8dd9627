package org.eigenscript.net;

/** When a wait gives up. */
public final class Deadline {
    private final long start = System.nanoTime();
    private final long nanos;

    Deadline(long nanos) {
        this.nanos = nanos;
    }

    /** A negative time means never. */
    public static Deadline ofMillis(double millis) {
        return new Deadline(millis < 0 ? Long.MAX_VALUE : (long) (millis * 1e6));
    }

    long nanosLeft() {
        return nanos - (System.nanoTime() - start);
    }
}
