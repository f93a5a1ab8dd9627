package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Takes a log's commits to the disk. One thread syncs at a time, for every commit written by then; the others wait for it.
 * Any thread may call it.
 *
 * <p>After a failed sync the system may drop the bytes and report success the next time. So one failure is final: what lies
 * past {@link #durable} is lost, and the store starts a new log from there.
 */
final class Syncs {
    private final LockedFiles files;
    private final FileChannel file;
    private final Lock lock = new ReentrantLock();
    private final Condition ended = lock.newCondition();
    private boolean isRunning;
    private volatile long committed;
    private volatile long durable;
    private volatile @Nullable IOException failure;

    Syncs(LockedFiles files, FileChannel file, long durable) {
        this.files = files;
        this.file = file;
        this.durable = durable;
        committed = durable;
    }

    /** Where the last commit that was written ends. */
    long committed() {
        return committed;
    }

    /** Where the last commit that has reached the disk ends. */
    long durable() {
        return durable;
    }

    void noteCommit(long end) {
        committed = end;
    }

    boolean hasFailed() {
        return failure != null;
    }

    void fail(IOException cause) {
        failure = cause;
    }

    void requireSound() throws IOException {
        IOException cause = failure;
        if (cause != null) {
            throw new IOException(cause.getMessage(), cause);
        }
    }

    /** Returns when the disk has this many bytes, which are committed. */
    void await(long length) throws IOException {
        if (durable < length && takeTurn(length)) {
            sync();
        }
    }

    /** Syncs even if no commit needs it. */
    void force() throws IOException {
        takeTurn(Long.MAX_VALUE);
        sync();
    }

    /** Returns false if another thread's sync has covered the length meanwhile. */
    private boolean takeTurn(long length) throws IOException {
        lock.lock();
        try {
            while (isRunning && durable < length) {
                ended.awaitUninterruptibly();
            }
            if (durable >= length) {
                return false;
            }
            requireSound();
            isRunning = true;
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void sync() throws IOException {
        try {
            long covered = committed;
            files.disk.sync(file);
            files.syncName();
            durable = covered;
        } catch (IOException e) {
            fail(e);
            throw e;
        } finally {
            lock.lock();
            try {
                isRunning = false;
                ended.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Waits for a sync that is under way, after a failure, which lets no other start. */
    long lastDurable() {
        lock.lock();
        try {
            while (isRunning) {
                ended.awaitUninterruptibly();
            }
            return durable;
        } finally {
            lock.unlock();
        }
    }
}
