package org.eigenscript.vm;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.eigenscript.heap.ErrorKind;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.ScriptError;
import org.jspecify.annotations.Nullable;

/**
 * Stops one thread's script code from outside, with an {@code interrupt} error at its next safepoint or in the wait that
 * it is in. A script can catch the first since {@link #reset}, in order to clean up, and no later one.
 *
 * <p>Java's own interrupt closes any file channel that its thread is using, so it is sent only into {@link #await}.
 */
public final class Interruption {
    /** How long a task may run on towards its next suspension, where the interrupt does it no harm. */
    private static final long TASK_GRACE_NANOS = 100_000_000;

    /** It gets this many safepoints too, since on a busy machine the time can pass without its running at all. */
    private static final int TASK_GRACE_POLLS = 16;

    private final Heap heap;
    private volatile boolean isPending;
    private int requests;
    private long requestTime;
    private int polls;
    /** What the thread ends with, once it has been asked to end. */
    private @Nullable Throwable ending;

    private volatile boolean isForced;
    private @Nullable Thread waiter;
    private @Nullable Raised raised;

    Interruption(Heap heap) {
        this.heap = heap;
    }

    /** Any thread may ask. */
    synchronized void request() {
        requests++;
        if (!isPending) {
            requestTime = System.nanoTime();
            polls = 0;
        }
        isPending = true;
        heap.requestSafepoint();
        if (waiter != null) {
            waiter.interrupt();
        }
    }

    /** Makes the thread end as {@code exit of 0} would. */
    public void requestExit() {
        endWith(new Exit(0));
    }

    /** Makes the thread throw something that no script can catch, wherever it goes on. A fault outranks an exit. */
    synchronized void endWith(Throwable cause) {
        if (ending == null || ending instanceof Exit) {
            ending = cause;
        }
        request();
    }

    /** Asks for good: until {@link #reset}, no handler runs, and the error is raised again wherever code goes on. */
    synchronized void force() {
        isForced = true;
        request();
    }

    /** Forgets the requests so far, except one to end. */
    synchronized void reset() {
        isForced = false;
        isPending = ending != null;
        requests = 0;
        raised = null;
    }

    public boolean isPending() {
        return isPending;
    }

    /** Raises the error if one is due. */
    public void check() {
        if (isPending) {
            throw take();
        }
    }

    void atSafepoint(@Nullable Scheduler scheduler) {
        if (isPending && scheduler != null && scheduler.isInSpawnedTask() && isInGrace()) {
            heap.requestSafepoint();
        } else {
            check();
        }
    }

    private synchronized boolean isInGrace() {
        return ++polls <= TASK_GRACE_POLLS || System.nanoTime() - requestTime < TASK_GRACE_NANOS;
    }

    private synchronized RuntimeException take() {
        if (ending != null || isForced) {
            heap.requestSafepoint();
        }
        if (ending instanceof Error error) {
            throw error;
        }
        if (ending != null) {
            return (RuntimeException) ending;
        }
        isPending = isForced;
        raised = new Raised(ErrorKind.INTERRUPT, "interrupted", false);
        return raised;
    }

    /** A task has died of an error. If that was the interrupt, it is due again, for the thread's own task. */
    @SuppressWarnings("ReferenceEquality")
    public synchronized void passOn(Raised failure) {
        isPending |= failure == raised;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean passesHandlers(Raised error) {
        return isForced || (error == raised && isRepeated());
    }

    private synchronized boolean isRepeated() {
        return requests > 1;
    }

    /** Runs a wait that answers Java's interrupt, by returning early or with an error of kind {@code interrupt}. */
    public long await(LongSupplier wait) {
        synchronized (this) {
            check();
            waiter = Thread.currentThread();
        }
        try {
            return wait.getAsLong();
        } catch (ScriptError e) {
            throw isPending && e.kind() == ErrorKind.INTERRUPT ? take() : e;
        } finally {
            synchronized (this) {
                waiter = null;
                Thread.interrupted();
            }
        }
    }

    /** Runs script code from inside a wait, where Java's interrupt must not reach it. */
    <T> T outsideWait(Supplier<T> code) {
        boolean wasInterrupted;
        synchronized (this) {
            waiter = null;
            wasInterrupted = Thread.interrupted();
        }
        try {
            return code.get();
        } finally {
            synchronized (this) {
                waiter = Thread.currentThread();
                if (wasInterrupted || isPending) {
                    waiter.interrupt();
                }
            }
        }
    }
}
