package org.eigenscript.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eigenscript.platform.Pause;
import org.jspecify.annotations.Nullable;

/** The connections to one database, which threads borrow. All but the first are made when they are needed. */
final class Pool {
    private static final long GLANCE_MILLIS = 50;

    private final Address address;
    private final boolean reconnects;
    private final Semaphore free;
    private final Deque<Session> idle = new ArrayDeque<>();
    private boolean isClosed;

    Pool(Address address, int size, boolean reconnects) throws SqlFailure {
        this.address = address;
        this.reconnects = reconnects;
        free = new Semaphore(size, true);
        idle.add(address.open());
    }

    Session borrow(Pause pause) throws SqlFailure {
        awaitFree(pause);
        Session session = null;
        try {
            session = takeIdle();
            if (session == null && !reconnects) {
                throw SqlFailure.io("not connected: the connection was lost");
            }
            session = session == null ? address.open() : session;
            return session;
        } finally {
            if (session == null) {
                free.release();
            }
        }
    }

    private void awaitFree(Pause pause) {
        boolean wasInterrupted = false;
        try {
            for (boolean isFree = false; !isFree; ) {
                pause.checkStop();
                try {
                    isFree = free.tryAcquire(GLANCE_MILLIS, TimeUnit.MILLISECONDS);
                } catch (InterruptedException e) {
                    wasInterrupted = true;
                }
            }
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized @Nullable Session takeIdle() throws SqlFailure {
        if (isClosed) {
            throw SqlFailure.value("the database is closed");
        }
        return idle.pollLast();
    }

    synchronized void giveBack(Session session) {
        if (isClosed) {
            session.close();
        } else if (session.isClosed()) {
            // What ended this one, such as a restart of the server, has probably ended the others.
            closeIdle();
        } else {
            idle.addLast(session);
        }
        free.release();
    }

    /** A connection that is in use closes when it comes back. */
    synchronized void close() {
        isClosed = true;
        closeIdle();
    }

    private void closeIdle() {
        idle.forEach(Session::close);
        idle.clear();
    }
}
