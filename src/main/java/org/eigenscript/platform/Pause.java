package org.eigenscript.platform;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;

/**
 * One thread's wait for the world outside. Meanwhile it counts as stopped, and touches no heap value.
 *
 * <p>Java cannot end a blocked read, write or open without closing the file, if at all. So a thread that {@linkplain
 * #canBeEnded may be asked to stop} has another make such a call, and can walk away from it. Any other makes the call
 * itself, and pays nothing.
 */
public abstract class Pause implements AutoCloseable {
    /** How long a wait goes without looking for a request to stop. */
    static final long GLANCE_MILLIS = 50;

    /** A wait until the disk has what was written to a file so far. */
    @FunctionalInterface
    public interface Sync {
        void await() throws IOException;
    }

    /**
     * Makes such a wait. A thread that takes turns may put it off until it next gives up its turn, which it does before it answers
     * or asks anyone; so it keeps the turn from one write to the next, and yet many threads share one sync.
     *
     * @param file a later sync of the same stands for an earlier one
     */
    public void awaitDisk(Object file, Sync sync) throws IOException {
        sync.await();
    }

    public boolean canBeEnded() {
        return false;
    }

    public boolean isAskedToEnd() {
        return false;
    }

    /** Throws what the thread has been asked to stop with, if anything. */
    public void checkStop() {}

    /** Says that the wait is for someone else to act, so that a thread which takes turns gives its turn up until the pause ends. Returns whether this call did that. */
    public boolean letOthersRun() {
        return false;
    }

    /** Undoes that early. */
    protected void regainTurn() {}

    @Override
    public void close() {}

    static <T> FutureTask<T> start(PauseSource pauses, Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        pauses.inBackground(task);
        return task;
    }

    /** Waits for a call that runs in the background. If this thread is stopped, the call goes on. */
    final void await(Future<?> call) {
        boolean wasInterrupted = false;
        try {
            while (!call.isDone()) {
                try {
                    call.get(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    checkStop();
                } catch (InterruptedException e) {
                    wasInterrupted = true;
                } catch (ExecutionException forItsReader) {
                    return;
                }
            }
        } finally {
            keepInterrupt(wasInterrupted);
        }
    }

    /** The result of a call that is done, or what it threw. */
    static <T> T resultOf(Future<T> call) throws IOException {
        if (call.state() == Future.State.SUCCESS) {
            return call.resultNow();
        }
        Throwable failure = call.exceptionNow();
        if (failure instanceof IOException refused) {
            throw refused;
        }
        if (failure instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failure;
    }

    /**
     * Takes a lock whose holder may be waiting too. A thread that came with its turn has it again when it has the lock, so no other
     * thread that takes turns can hold the lock between two of its uses.
     */
    public final void acquire(Lock lock) {
        boolean wasInterrupted = false;
        boolean gaveUpTurn = false;
        try {
            for (boolean isHeld = lock.tryLock(); !isHeld; ) {
                try {
                    checkStop();
                    isHeld = lock.tryLock(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    wasInterrupted = true;
                    continue;
                }
                if (isHeld && gaveUpTurn) {
                    lock.unlock();
                    regainTurn();
                    isHeld = lock.tryLock();
                }
                // The holder may need the turn in order to finish.
                gaveUpTurn |= !isHeld && letOthersRun();
            }
        } finally {
            keepInterrupt(wasInterrupted);
        }
    }

    /** Java's interrupt is meant for a wait that encloses this one. */
    static void keepInterrupt(boolean wasInterrupted) {
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
