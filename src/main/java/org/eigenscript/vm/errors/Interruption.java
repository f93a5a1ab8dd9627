package org.eigenscript.vm.errors;

import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.jspecify.annotations.Nullable;

/**
 * Stops one thread's script code from outside, with an {@code interrupt} error at its next safepoint, or in the wait or
 * the long work that it is in. A script can catch the first since {@link #reset}, in order to clean up, and no later one.
 *
 * <p>Java's own interrupt closes any file channel that its thread is using, so it is sent only into {@link #await}.
 */
public final class Interruption implements Runnable {
    /**
     * What {@link Heap#checkStop} raises in a thread that has been asked to end. As an error it passes through the same
     * clean-ups as any other, and it gives way to its reason before a handler could see it.
     */
    public static final class Ending extends ScriptError {
        private static final long serialVersionUID = 1;

        private final transient Interruption interruption;

        private Ending(Interruption interruption) {
            super(ErrorKind.INTERRUPT, "interrupted");
            this.interruption = interruption;
        }

        public RuntimeException reason() {
            return interruption.take();
        }
    }

    /**
     * How long a task may run on towards its next suspension, and any work towards its next safepoint, where the
     * interrupt does them no harm.
     */
    private static final long GRACE_NANOS = 100_000_000;

    /** A task gets this many safepoints too, since on a busy machine the time can pass without its running at all. */
    private static final int TASK_GRACE_POLLS = 16;

    /** For the same reason, work must be seen going on at this many moments that are a tick apart. */
    private static final int WORK_GRACE_TICKS = 3;

    private static final long TICK_NANOS = 2_000_000;

    private final Heap heap;
    private volatile boolean isPending;
    private int requests;
    private long requestTime;
    private int polls;
    private int ticks;
    private long tickTime;
    private volatile boolean isExpected;

    /** What the thread ends with, once it has been asked to end. */
    private @Nullable Throwable ending;

    private volatile boolean isForced;
    private @Nullable Thread waiter;
    private @Nullable Raised raised;

    /** Null unless the thread takes turns with others. */
    private @Nullable Turn turn;

    public Interruption(Heap heap) {
        this.heap = heap;
        heap.setInterruptionCheck(this);
    }

    /** Says that a request may come, so that from now on the thread waits only in ways that one can end. */
    public void expect() {
        isExpected = true;
    }

    /** Whether a request may come. Any of a program's threads may have to end the others. */
    public boolean isPossible() {
        return isExpected || heap.space().isThreaded() || heap.space().isSandbox();
    }

    /** Any thread may ask. */
    public synchronized void request() {
        requests++;
        if (!isPending) {
            requestTime = System.nanoTime();
            polls = 0;
            ticks = 0;
            tickTime = requestTime;
        }
        isPending = true;
        heap.alert();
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
    public synchronized void endWith(Throwable cause) {
        if (ending == null || ending instanceof Exit) {
            ending = cause;
        }
        request();
    }

    /** Asks for good: until {@link #reset}, no handler runs, and the error is raised again wherever code goes on. */
    public synchronized void force() {
        isForced = true;
        request();
    }

    /** Forgets the requests so far, except one to end. */
    public synchronized void reset() {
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

    /** Answers {@link Heap#checkStop}. */
    @Override
    public synchronized void run() {
        if (!isPending) {
            return;
        }
        heap.alert();
        long now = System.nanoTime();
        if (now - tickTime >= TICK_NANOS) {
            tickTime = now;
            ticks++;
        }
        if (ticks >= WORK_GRACE_TICKS && now - requestTime >= GRACE_NANOS) {
            // What reports the stop gets some time of its own.
            ticks = 0;
            throw ending == null ? take() : new Ending(this);
        }
    }

    public void atSafepoint(boolean isInSpawnedTask) {
        if (isPending && isInSpawnedTask && isInGrace()) {
            heap.requestSafepoint();
        } else {
            check();
        }
    }

    private synchronized boolean isInGrace() {
        return ++polls <= TASK_GRACE_POLLS || System.nanoTime() - requestTime < GRACE_NANOS;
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

    /** An error has ended a task or a report. If it was the interrupt, that is due again, for the thread's own task. */
    @SuppressWarnings("ReferenceEquality")
    public synchronized void passOn(ScriptError failure) {
        if (failure == raised) {
            isPending = true;
            heap.alert();
            heap.requestSafepoint();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean passesHandlers(Raised error) {
        return isForced || (error == raised && isRepeated());
    }

    private synchronized boolean isRepeated() {
        return requests > 1;
    }

    public void takeTurns(Turn own) {
        turn = own;
    }

    public @Nullable Turn turn() {
        return turn;
    }

    /** Returns the turn that the caller must regain, if the thread had one. */
    public @Nullable Turn giveUpTurn() {
        return turn != null && turn.giveUp() ? turn : null;
    }

    /** Runs a wait that answers Java's interrupt, by returning early or with an error of kind {@code interrupt}. The thread gives up its {@link Turn} meanwhile. */
    public long await(LongSupplier wait) {
        // This may sync a file, so it comes before Java's interrupt can.
        Turn given = giveUpTurn();
        try {
            return awaitInterruptibly(wait);
        } finally {
            if (given != null) {
                given.regain();
            }
        }
    }

    private long awaitInterruptibly(LongSupplier wait) {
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
    public <T> T outsideWait(Supplier<T> code) {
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
