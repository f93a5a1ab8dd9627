package org.eigenscript.net;

import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A socket that scripts wait on: it holds what the loop has read and no script has taken. While it is full the loop reads
 * no more, and the system holds the peer back.
 */
abstract class ReceiveBuffer<T> {
    private static final int CAPACITY = 64;

    final IoThread loop;

    /** Guarded by this object. */
    final Deque<T> items = new ArrayDeque<>();

    private volatile @Nullable Channel channel;
    private boolean hasEnded;
    private boolean isClosed;

    ReceiveBuffer(IoThread loop) {
        this.loop = loop;
    }

    final void attach(Channel opened) {
        channel = opened;
    }

    final Channel channel() {
        return Objects.requireNonNull(channel);
    }

    final synchronized void add(T item) {
        items.add(item);
        if (items.size() == CAPACITY) {
            channel().config().setAutoRead(false);
        }
        notifyAll();
    }

    /** Takes the first item, of which there must be one. */
    final synchronized T remove() {
        if (items.size() == CAPACITY) {
            // On the loop, so that it stays in order with the change that add makes.
            loop.thread.execute(this::resume);
        }
        return items.remove();
    }

    private synchronized void resume() {
        channel().config().setAutoRead(items.size() < CAPACITY);
    }

    /** Nothing more will arrive. */
    final synchronized void end() {
        hasEnded = true;
        notifyAll();
    }

    /** Whether {@link #await} has anything to report. A socket that its script has closed has nothing. */
    final synchronized boolean isReady() {
        return !isClosed && (hasEnded || !items.isEmpty());
    }

    /** Waits for an item, the end or the deadline. */
    final void await(Deadline deadline) {
        synchronized (this) {
            try {
                for (long left = deadline.nanosLeft();
                        left > 0 && !isClosed && !isReady();
                        left = deadline.nanosLeft()) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                }
            } catch (InterruptedException e) {
                throw IoThread.interrupted();
            }
            if (isClosed || isReady()) {
                return;
            }
        }
        // However short the wait, it sees what had reached this machine when it began.
        loop.catchUp();
    }

    void close() {
        synchronized (this) {
            isClosed = true;
            notifyAll();
        }
        if (channel().isOpen()) {
            channel().close().awaitUninterruptibly();
            // The system keeps a socket, and its port, until the selector has let go of it.
            loop.catchUp();
        }
    }
}
