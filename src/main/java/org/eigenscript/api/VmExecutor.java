package org.eigenscript.api;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * The Java thread on which one VM works. An application's thread will not do: its stack may be too small for the depth
 * limits, and an overflow in the middle of the heap's code would corrupt memory.
 */
final class VmExecutor {
    /** Waking a parked thread takes about as long, so a short job is cheaper to wait for awake. */
    private static final long SPIN_NANOS = 20_000;

    private static final String NAME = "eigenscript-vm";

    /** All the VM's threads are named so. The rest of its group were started by the application's functions. */
    private static final String OWN_PREFIX = "eigenscript-";

    /** By then they have only to return, or to finish compiling one function. */
    private static final Duration LAST_STEPS = Duration.ofSeconds(10);

    private final ThreadGroup group = new ThreadGroup(NAME);
    private final Thread thread = new Thread(group, this::work, NAME, VmThread.JAVA_STACK_BYTES, false);
    private final long spinNanos = Runtime.getRuntime().availableProcessors() > 1 ? SPIN_NANOS : 0;
    private volatile @Nullable Runnable job;
    private volatile @Nullable Thread waiter;
    private volatile @Nullable Runnable lastJob;

    void start() {
        thread.setDaemon(true);
        thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
        thread.start();
    }

    boolean isCurrentThread() {
        return thread.equals(Thread.currentThread());
    }

    private void work() {
        while (true) {
            long idleSince = System.nanoTime();
            while (job == null && lastJob == null) {
                pause(idleSince, Long.MAX_VALUE);
                Thread.interrupted();
            }
            if (!runJob()) {
                return;
            }
        }
    }

    /** A method of its own, so that an idle thread's stack holds on to nothing of the application's. */
    private boolean runJob() {
        // Read in this order: no job is handed over after the last.
        Runnable last = lastJob;
        Runnable next = job;
        if (next == null) {
            if (last != null) {
                last.run();
            }
            return last == null;
        }
        try {
            next.run();
        } finally {
            Thread waiting = waiter;
            waiter = null;
            job = null;
            LockSupport.unpark(waiting);
        }
        return true;
    }

    private void pause(long since, long mostNanos) {
        if (System.nanoTime() - since < spinNanos) {
            Thread.onSpinWait();
        } else {
            LockSupport.parkNanos(this, mostNanos);
        }
    }

    /** Hands over a job, for which the calling thread must then {@link #await}. No other job may be under way. */
    void submit(Runnable next) {
        waiter = Thread.currentThread();
        job = next;
        LockSupport.unpark(thread);
    }

    /** Returns whether the job has ended; if not, the time has passed or the calling thread is interrupted. */
    boolean await(long nanos) {
        long start = System.nanoTime();
        while (job != null) {
            long left = nanos - (System.nanoTime() - start);
            if (left <= 0 || Thread.currentThread().isInterrupted()) {
                return false;
            }
            pause(start, left);
        }
        return true;
    }

    /** Has the thread do one last thing after the job that it is on. */
    void endWith(Runnable last) {
        lastJob = last;
        LockSupport.unpark(thread);
    }

    /** Waits for the thread to end, and for those that the VM has started. */
    void join() throws InterruptedException {
        thread.join();
        Thread[] others = new Thread[group.activeCount()];
        for (int i = group.enumerate(others, false) - 1; i >= 0; i--) {
            if (others[i].getName().startsWith(OWN_PREFIX)) {
                others[i].join(LAST_STEPS);
            }
        }
    }
}
