package org.eigenscript.cli;

/**
 * Keeps the Java heap from filling with dead trees and chunks. The serial collector grows its old generation up to its
 * maximum before it ever collects there, so a program that compiles without end would seem to leak. This belongs to the
 * command alone: an application that embeds a VM has its own policy.
 */
final class JavaHeapWatch {
    static final long INTERVAL_MILLIS = 200;

    private static final long MIN_THRESHOLD = 32 << 20;

    private long threshold = MIN_THRESHOLD;

    /** Collects if the heap has doubled since this last did. */
    void check() {
        if (usedBytes() > threshold) {
            System.gc();
            threshold = MIN_THRESHOLD + 2 * usedBytes();
        }
    }

    private static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }
}
