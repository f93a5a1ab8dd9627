package org.eigenscript.platform;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A stream whose reader may be away for any time. Each write is flushed. A thread can be stopped in its wait; the write
 * then goes on by itself, and later ones come after it.
 */
public final class Outlet extends OutputStream {
    private final OutputStream target;
    private final Pauses pauses;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Future<Boolean> latest;

    public Outlet(OutputStream target, Pauses pauses) {
        this.target = target;
        this.pauses = pauses;
    }

    @Override
    public void write(int code) throws IOException {
        write(new byte[] {(byte) code}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try (Pause pause = pauses.pause()) {
            pause.acquire(lock);
            try {
                if (length == 0 && isBusy()) {
                    return;
                }
                awaitLatest(pause);
                if (!pause.canBeEnded()) {
                    send(bytes, offset, length);
                    return;
                }
                byte[] copy = Arrays.copyOfRange(bytes, offset, offset + length);
                Future<Boolean> write = Pause.start(pauses, () -> send(copy, 0, length));
                latest = write;
                pause.await(write);
                Pause.resultOf(write);
            } finally {
                lock.unlock();
            }
        }
    }

    private boolean send(byte[] bytes, int offset, int length) throws IOException {
        target.write(bytes, offset, length);
        target.flush();
        return true;
    }

    private boolean isBusy() {
        Future<Boolean> write = latest;
        return write != null && !write.isDone();
    }

    private void awaitLatest(Pause pause) {
        Future<Boolean> write = latest;
        if (write != null) {
            pause.await(write);
        }
    }

    /** It never waits: the stream closes once a write that is under way has ended. */
    @Override
    public void close() throws IOException {
        if (!isBusy() && !lock.isLocked()) {
            target.close();
            return;
        }
        pauses.inBackground(() -> {
            lock.lock();
            try (target) {
                awaitLatest(Pauses.PLAIN.pause());
            } catch (IOException ignored) {
                // The other end has gone, which is all that closing is for.
            } finally {
                lock.unlock();
            }
        });
    }
}
