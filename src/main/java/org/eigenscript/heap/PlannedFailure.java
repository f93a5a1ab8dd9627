package org.eigenscript.heap;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The test mode in which one allocation finds no memory. It counts what Java allocates, stacks included. */
public final class PlannedFailure {
    private final long failing;
    private boolean isCounting;
    private long counted;
    private @Nullable LongConsumer watcher;

    PlannedFailure(long failing) {
        this.failing = failing;
    }

    /** Starts counting, once a VM has the tables that are the same in every run. */
    public void start(Heap heap) {
        if (failing != 0) {
            Strings.shortStrings(heap);
            Shapes.empty(heap);
            isCounting = true;
        }
    }

    /** Counts one allocation, and returns whether it is the one that must fail. */
    public boolean isDue() {
        return isCounting && count();
    }

    private synchronized boolean count() {
        counted++;
        if (watcher != null) {
            watcher.accept(counted);
        }
        return counted == failing;
    }

    /** Has something called with the number of each allocation, from where it is made. */
    public synchronized void watch(LongConsumer each) {
        watcher = each;
    }
}
