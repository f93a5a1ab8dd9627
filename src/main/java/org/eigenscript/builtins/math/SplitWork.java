package org.eigenscript.builtins.math;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.heap.Heap;
import org.jspecify.annotations.Nullable;

/**
 * A job in numbered parts that write to separate memory, so that several cores can take parts as they come free. The calling thread
 * works too, and the others end before it goes on. They never touch the heap's structure.
 */
abstract class SplitWork implements Runnable {
    /** About the work that repays starting a thread. */
    private static final long NANOS_PER_THREAD = 400_000;

    private static final long NANOS_BETWEEN_LOOKS = 20_000;

    final Heap heap;
    private final Thread owner = Thread.currentThread();
    private final AtomicInteger taken = new AtomicInteger();
    private int parts;
    private volatile boolean isAbandoned;
    private volatile @Nullable Error failure;

    SplitWork(Heap heap) {
        this.heap = heap;
    }

    /** Does a part, unless {@link #goesOn}, which it must keep asking, says otherwise. */
    abstract void doPart(int part);

    /** Raises if the calling thread is to stop. */
    abstract void checkStop();

    final boolean goesOn() {
        if (Thread.currentThread().equals(owner)) {
            checkStop();
        }
        return !isAbandoned;
    }

    /** @param nanos roughly how long one core would take.  */
    final void doParts(int count, double nanos) {
        parts = count;
        int worthwhile = heap.space().usesOneCore() ? 1 : (int) Math.min(count, nanos / NANOS_PER_THREAD);
        if (worthwhile <= 1) {
            takeParts();
            return;
        }
        List<Thread> helpers = new ArrayList<>();
        try {
            start(helpers, Math.min(worthwhile, Runtime.getRuntime().availableProcessors()) - 1);
            takeParts();
            await(helpers, true);
        } finally {
            isAbandoned = true;
            await(helpers, false);
        }
        Error failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    private void start(List<Thread> helpers, int count) {
        try {
            while (helpers.size() < count) {
                Thread helper = new Thread(this, "eigenscript-tensor");
                helper.setDaemon(true);
                helpers.add(helper);
                helper.start();
            }
        } catch (OutOfMemoryError refused) {
            // Those that there are do the work.
        }
    }

    private void await(List<Thread> helpers, boolean isStoppable) {
        for (Thread helper : helpers) {
            while (helper.isAlive()) {
                if (isStoppable) {
                    checkStop();
                }
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            }
        }
    }

    private void takeParts() {
        for (int part = taken.getAndIncrement(); part < parts && goesOn(); part = taken.getAndIncrement()) {
            doPart(part);
        }
    }

    @Override
    public final void run() {
        try {
            takeParts();
        } catch (Error e) {
            failure = e;
        }
    }
}
