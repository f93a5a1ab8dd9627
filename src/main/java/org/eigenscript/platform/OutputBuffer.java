package org.eigenscript.platform;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bytes on their way to a stream, in order. Adding never waits, and the monitor is never held during a write, so a
 * thread waits only inside a {@link Pause}.
 *
 * <pre>
 * the stream &lt;- the piece being written &lt;- the queue &lt;- the buffer &lt;- add
 *            ^ written                                            ^ added
 * </pre>
 *
 * <p>One thread at a time is the writer: the one that wants the bytes out or, if its wait {@linkplain Pause#canBeEnded
 * can be ended}, one in the background. A thread that is asked to stop gives up waiting and raises nothing, so that errors
 * can be reported through here. Its bytes stay queued.
 */
public final class OutputBuffer implements Runnable {
    private static final int BUFFER_BYTES = 1 << 14;

    /** How far a thread may run ahead of a writer in the background. */
    private static final int BACKLOG_BYTES = 32 * BUFFER_BYTES;

    /** How long a thread that is asked to stop still waits, so that a reader that is there gets everything. */
    private static final long PATIENCE_NANOS = 400_000_000;

    /** How long a writer in the background waits for more, since starting one for each line would be slow. */
    private static final long LINGER_MILLIS = 1;

    /** @param other where it goes in place of the outbox's own stream */
    @SuppressWarnings("ArrayRecordComponent")
    private record Piece(@Nullable OutputStream other, byte[] bytes, int offset, int length) {}

    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int buffered;
    private final Deque<Piece> queue = new ArrayDeque<>();

    /** These count bytes from the start. */
    private long added;

    private long wanted;
    private long written;
    private long givenUp;

    private boolean hasWriter;
    private volatile @Nullable Thread writer;
    private boolean isAbandoned;

    /** Kept for the next thread that sends or flushes. */
    private @Nullable Throwable failure;

    public OutputBuffer(OutputStream out) {
        this.out = out;
    }

    /** Returns whether the buffer has overflowed, so that it is time to {@link #send}. It may keep the array. */
    public synchronized boolean add(byte[] bytes, int offset, int length) {
        added += length;
        boolean overflows = length > buffer.length - buffered;
        if (overflows) {
            queueBuffer();
        }
        if (length > buffer.length) {
            queue.add(new Piece(null, bytes, offset, length));
        } else {
            System.arraycopy(bytes, offset, buffer, buffered, length);
            buffered += length;
        }
        if (overflows) {
            wanted = added - buffered;
        }
        return overflows;
    }

    /** Adds bytes for another stream, whose failures are ignored. */
    synchronized void addFor(OutputStream stream, byte[] bytes) {
        queueBuffer();
        queue.add(new Piece(stream, bytes, 0, bytes.length));
        added += bytes.length;
        wanted = added;
    }

    private void queueBuffer() {
        if (buffered > 0) {
            queue.add(new Piece(null, Arrays.copyOf(buffer, buffered), 0, buffered));
            buffered = 0;
        }
    }

    public synchronized boolean isEmpty() {
        return written == added;
    }

    /** Whether the calling thread is inside one of the streams. */
    boolean isWriter() {
        return Thread.currentThread().equals(writer);
    }

    /**
     * Gets what has overflowed under way, or everything, and waits no more than it must.
     *
     * @throws Console.Closed if the stream has failed
     */
    void send(PauseSource pauses, boolean everything) {
        deliver(pauses, everything, BACKLOG_BYTES);
    }

    /** Gets everything under way, and waits only if there is no background to leave it to. */
    void show(PauseSource pauses) {
        deliver(pauses, true, Long.MAX_VALUE);
    }

    /** Gets everything under way, and never waits. */
    void post(PauseSource pauses) {
        if (want(true, 0) > 0 && becomeWriter()) {
            startWriter(pauses);
        }
    }

    /**
     * Waits until everything is written, and returns whether it is.
     *
     * @throws Console.Closed if the stream has failed
     */
    public boolean flush(PauseSource pauses) {
        return deliver(pauses, true, 0);
    }

    /** From now on, nobody waits for a stream that some thread has given up on. */
    public synchronized void abandon() {
        isAbandoned = true;
    }

    private boolean deliver(PauseSource pauses, boolean everything, long backlog) {
        long goal = want(everything, backlog);
        boolean isDone = true;
        if (goal > 0) {
            try (Pause pause = pauses.pause()) {
                if (!becomeWriter()) {
                    isDone = await(pause, goal - (pause.canBeEnded() ? backlog : 0));
                } else if (pause.canBeEnded()) {
                    startWriter(pauses);
                    isDone = await(pause, goal - backlog);
                } else {
                    write(false);
                }
            }
        }
        throwFailure();
        return isDone;
    }

    /** Returns the count that is to be written, or 0 if that leaves the caller nothing to do. */
    private synchronized long want(boolean everything, long backlog) {
        wanted = everything ? added : wanted;
        return wanted - written > (hasWriter ? backlog : 0) ? wanted : 0;
    }

    private synchronized boolean becomeWriter() {
        boolean isFree = !hasWriter;
        hasWriter = true;
        return isFree;
    }

    private void startWriter(PauseSource pauses) {
        try {
            pauses.inBackground(this);
        } catch (OutOfMemoryError noThread) {
            write(false);
        }
    }

    private synchronized boolean await(Pause pause, long goal) {
        boolean wasInterrupted = false;
        if (written < goal) {
            // The writer may be lingering.
            notifyAll();
        }
        for (long calm = System.nanoTime(); written < goal; ) {
            boolean isAsked = pause.isAskedToEnd();
            long now = System.nanoTime();
            calm = isAsked ? calm : now;
            // A stream that is still stuck is waited for again only with something new for it.
            boolean isHopeless =
                    written < givenUp && (isAsked || isAbandoned || (goal <= givenUp && pause.canBeEnded()));
            if (isHopeless || now - calm > PATIENCE_NANOS) {
                givenUp = Math.max(givenUp, wanted);
                break;
            }
            try {
                wait(Pause.GLANCE_MILLIS);
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        }
        Pause.keepInterrupt(wasInterrupted);
        return written >= goal;
    }

    private synchronized void throwFailure() {
        Throwable cause = failure;
        failure = null;
        if (cause instanceof IOException refused) {
            throw new Console.Closed(refused);
        }
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause != null) {
            throw (RuntimeException) cause;
        }
    }

    /** The work of a writer in the background. */
    @Override
    public void run() {
        write(true);
    }

    private void write(boolean lingers) {
        for (Piece piece = next(0, false); piece != null; piece = next(piece.length(), lingers)) {
            OutputStream stream = Objects.requireNonNullElse(piece.other(), out);
            try {
                stream.write(piece.bytes(), piece.offset(), piece.length());
                stream.flush();
            } catch (IOException | RuntimeException | Error e) {
                fail(piece, e);
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop")
    private synchronized @Nullable Piece next(int done, boolean lingers) {
        written += done;
        notifyAll();
        if (lingers && written >= wanted) {
            try {
                wait(LINGER_MILLIS);
            } catch (InterruptedException ignored) {
                // That only ends the lingering.
            }
        }
        if (queue.isEmpty() && written < wanted) {
            queueBuffer();
        }
        hasWriter = !queue.isEmpty();
        writer = hasWriter ? Thread.currentThread() : null;
        return queue.poll();
    }

    /** Drops all that was meant for the stream. */
    private synchronized void fail(Piece failed, Throwable cause) {
        if (failed.other() != null) {
            return;
        }
        failure = cause;
        queueBuffer();
        for (int left = queue.size(); left > 0; left--) {
            Piece piece = queue.remove();
            queue.add(
                    piece.other() != null
                            ? piece
                            : new Piece(
                                    OutputStream.nullOutputStream(), piece.bytes(), piece.offset(), piece.length()));
        }
    }
}
