package org.eigenscript.net.web;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of a server's threads run. There is a fixed number of <em>turns</em>, by default one, and a thread runs a job
 * only while it has one.
 *
 * <p>A thread keeps its turn from one job to the next, so a busy server whose handlers never wait uses one thread, and wakes
 * none. A handler that waits gives its turn up and keeps its thread. A free turn goes to a thread that has finished waiting
 * and to a new job in alternation, so that neither can starve the other.
 */
final class HandlerTurns {
    /** How long a thread that is not needed may stay idle. */
    private static final long SPARE_SECONDS = 30;

    private final int count;
    private final int maxSeats;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition allLeft = lock.newCondition();
    private final Deque<Runnable> jobs = new ArrayDeque<>();
    private final Deque<Seat> returning = new ArrayDeque<>();

    /** The one that worked last comes first, since its memory is the warmest. */
    private final Deque<Seat> idle = new ArrayDeque<>();

    private int free;
    private int seats;
    private boolean jobIsDue;
    private boolean isClosed;

    HandlerTurns(int count, int maxSeats) {
        this.count = count;
        this.maxSeats = maxSeats;
        free = count;
    }

    /** One thread's place. It is idle, has a turn, or is in the middle of a job without one. */
    final class Seat {
        private final Condition granted = lock.newCondition();
        private boolean hasTurn;
        private @Nullable Runnable job;

        /** Only its own thread may ask, in the middle of a job. */
        boolean hasTurn() {
            return hasTurn;
        }

        /** Makes a new seat an idle one. */
        void offer() {
            lock.lock();
            try {
                idle.add(this);
                distribute();
                if (isClosed) {
                    granted.signal();
                }
            } finally {
                lock.unlock();
            }
        }

        /** Waits, idle, for a job and a turn. Null means that the thread is to end. */
        @Nullable
        Runnable awaitJob() {
            lock.lock();
            try {
                while (!hasTurn && !isClosed) {
                    if (!granted.await(SPARE_SECONDS, TimeUnit.SECONDS) && idle.size() > count && idle.remove(this)) {
                        return null;
                    }
                }
                Runnable given = job;
                job = null;
                return given;
            } catch (InterruptedException e) {
                return null;
            } finally {
                lock.unlock();
            }
        }

        /** The next job, if the seat has the turn and keeps it; otherwise the seat is now idle. */
        @Nullable
        Runnable nextJob() {
            lock.lock();
            try {
                if (hasTurn && !jobs.isEmpty() && (returning.isEmpty() || jobIsDue)) {
                    jobIsDue = false;
                    return jobs.remove();
                }
                idle.push(this);
                release();
                return null;
            } finally {
                lock.unlock();
            }
        }

        void giveUp() {
            lock.lock();
            try {
                release();
            } finally {
                lock.unlock();
            }
        }

        void regain() {
            lock.lock();
            try {
                returning.add(this);
                distribute();
                while (!hasTurn) {
                    granted.awaitUninterruptibly();
                }
            } finally {
                lock.unlock();
            }
        }

        void leave() {
            lock.lock();
            try {
                idle.remove(this);
                release();
                seats--;
                allLeft.signal();
            } finally {
                lock.unlock();
            }
        }

        private void release() {
            free += hasTurn ? 1 : 0;
            hasTurn = false;
            distribute();
        }
    }

    private void distribute() {
        while (free > 0) {
            boolean startsJob = !jobs.isEmpty() && !idle.isEmpty() && (returning.isEmpty() || jobIsDue);
            Seat next = startsJob ? idle.pop() : returning.poll();
            if (next == null) {
                return;
            }
            next.job = startsJob ? jobs.remove() : null;
            next.hasTurn = true;
            next.granted.signal();
            jobIsDue = !startsJob;
            free--;
        }
    }

    void add(Runnable job) {
        lock.lock();
        try {
            jobs.add(job);
            distribute();
        } finally {
            lock.unlock();
        }
    }

    /** Whether some turn that is free, or is about to be, has no idle thread, and there may be another. */
    boolean lacksSpare(int aboutToBeFree) {
        lock.lock();
        try {
            return !isClosed && seats < maxSeats && idle.size() < free + aboutToBeFree;
        } finally {
            lock.unlock();
        }
    }

    Seat newSeat() {
        lock.lock();
        try {
            seats++;
            return new Seat();
        } finally {
            lock.unlock();
        }
    }

    /** Drops the jobs that have not begun, and waits for a time for every thread to leave. */
    void close(long nanos) {
        lock.lock();
        try {
            isClosed = true;
            jobs.clear();
            idle.forEach(seat -> seat.granted.signal());
            for (long left = nanos; seats > 0 && left > 0; ) {
                left = allLeft.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
    }
}
