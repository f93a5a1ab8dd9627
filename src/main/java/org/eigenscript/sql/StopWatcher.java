package org.eigenscript.sql;

import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.platform.Pause;
import org.jspecify.annotations.Nullable;

/** Cancels the statement of a thread that is asked to stop, as by {@code --timeout}. A driver ignores Java's interrupt. */
final class StopWatcher {
    private static final long GLANCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** After this many, the server is taken to be out of reach. */
    private static final int POLITE_TRIES = 3;

    /** A statement that is running. Once it is closed, no cancellation can reach the next. */
    final class Watch implements AutoCloseable {
        private final Session session;
        private final Pause pause;
        private boolean isOver;
        private int tries;

        private Watch(Session session, Pause pause) {
            this.session = session;
            this.pause = pause;
        }

        private synchronized void glance() {
            if (!isOver && pause.isAskedToEnd()) {
                try {
                    session.cancel(tries++ >= POLITE_TRIES);
                } catch (SQLException e) {
                    // The next glance tries again.
                }
            }
        }

        @Override
        public synchronized void close() {
            isOver = true;
            running.remove(this);
        }
    }

    private final Set<Watch> running = ConcurrentHashMap.newKeySet();
    private @Nullable Thread thread;

    Watch watch(Session session, Pause pause) {
        Watch watch = new Watch(session, pause);
        if (pause.canBeEnded()) {
            running.add(watch);
            wake();
        }
        return watch;
    }

    private synchronized void wake() {
        if (thread == null) {
            thread = Thread.ofPlatform().name("eigenscript sql").daemon().start(this::keepWatch);
        }
    }

    private void keepWatch() {
        do {
            LockSupport.parkNanos(GLANCE_NANOS);
            running.forEach(Watch::glance);
        } while (isNeeded());
    }

    private synchronized boolean isNeeded() {
        if (running.isEmpty()) {
            thread = null;
        }
        return thread != null;
    }
}
