package org.eigenscript.platform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A stream that may be idle for any time, read by lines or as it arrives. A thread can be stopped in its wait, and the
 * next read then gets all that the stopped one would have. Input that cannot be read counts as ended.
 *
 * <p>Each method takes the console of the caller's VM, which says how to wait. It is flushed first, so that a prompt
 * shows.
 */
public final class StoppableInput implements AutoCloseable {
    /** As much as a pipe holds. */
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream source;
    private final @Nullable Runnable awaitInput;
    private final ReentrantLock lock = new ReentrantLock();

    /** While a read is pending, the buffer is that read's. */
    private final byte[] buffer = new byte[BUFFER_BYTES];

    private int at;
    private int count;
    private @Nullable FutureTask<Integer> pending;
    private boolean isInCutLine;
    private volatile @Nullable Thread reader;
    private volatile @Nullable IOException failure;

    /** What a stopped read had gathered of its line. It comes before the buffer. */
    private @Nullable ByteArrayOutputStream unfinished;

    public StoppableInput(InputStream source) {
        this(source, null);
    }

    /**
     * @param awaitInput waits until there is input, and takes none. It is for a stream that others read too, where no read
     *     may be left pending.
     */
    StoppableInput(InputStream source, @Nullable Runnable awaitInput) {
        this.source = source;
        this.awaitInput = awaitInput;
    }

    /**
     * The next line without its {@code \n} (a {@code \r} stays), or null at the end of input. A line is cut as soon as it
     * has {@code most} bytes, since it may have no end. The next call passes over the rest of it, as it does after running
     * out of memory.
     */
    public byte @Nullable [] readLine(Console console, int most) {
        acquire(console);
        try {
            while (isInCutLine && (at < count || fill(console))) {
                int end = indexOfNewline(buffer, at, count);
                isInCutLine = end == count;
                at = Math.min(end + 1, count);
            }
            isInCutLine = false;
            ByteArrayOutputStream line = unfinished == null ? new ByteArrayOutputStream() : unfinished;
            unfinished = line;
            while (line.size() < most && (at < count || fill(console))) {
                int end = indexOfNewline(buffer, at, count);
                int piece = Math.min(end - at, most - line.size());
                line.write(buffer, at, piece);
                at += piece;
                if (end < count && line.size() < most) {
                    at++;
                    unfinished = null;
                    return line.toByteArray();
                }
            }
            unfinished = null;
            isInCutLine = line.size() >= most;
            return line.size() == 0 ? null : line.toByteArray();
        } catch (OutOfMemoryError e) {
            isInCutLine |= unfinished != null;
            unfinished = null;
            throw e;
        } finally {
            lock.unlock();
        }
    }

    /** What input there is, up to a number of bytes. It waits for the first, and gives none at the end of input. */
    public byte[] read(Console console, int most) {
        acquire(console);
        try {
            isInCutLine = false;
            if (unfinished != null && hasUnfinished()) {
                byte[] gathered = unfinished.toByteArray();
                int taken = Math.min(most, gathered.length);
                unfinished.reset();
                unfinished.write(gathered, taken, gathered.length - taken);
                return Arrays.copyOf(gathered, taken);
            }
            if (at == count && !fill(console)) {
                return new byte[0];
            }
            int start = at;
            at += Math.min(most, count - at);
            return Arrays.copyOfRange(buffer, start, at);
        } finally {
            lock.unlock();
        }
    }

    /** Takes some text from the input, if that is what comes next and it has already arrived. */
    boolean skipIfWaiting(Console console, String text) {
        acquire(console);
        try {
            int end = at + text.length();
            boolean matches = !hasUnfinished()
                    && end <= count
                    && Arrays.equals(buffer, at, end, Bytes.encode(text), 0, text.length());
            if (matches) {
                at = end;
            }
            return matches;
        } finally {
            lock.unlock();
        }
    }

    /** Whether a read would return at once with something. */
    boolean hasInput(Console console) {
        acquire(console);
        try {
            return hasUnfinished() || at < count || (pending == null ? isReady() : pending.isDone());
        } finally {
            lock.unlock();
        }
    }

    private boolean hasUnfinished() {
        return unfinished != null && unfinished.size() > 0;
    }

    /** Whether the calling thread is inside the stream. */
    boolean isReader() {
        return Thread.currentThread().equals(reader);
    }

    /** Why the input ended, if it was not read to its end. */
    @Nullable
    IOException failure() {
        return failure;
    }

    /** The lock's holder may be waiting for input. */
    @SuppressWarnings("LockNotBeforeTry")
    private void acquire(Console console) {
        if (!lock.tryLock()) {
            try (Pause pause = console.pauses().pause()) {
                pause.acquire(lock);
            }
        }
    }

    private boolean isReady() {
        try {
            return source.available() > 0;
        } catch (IOException unknown) {
            return false;
        }
    }

    /** Returns whether there is more. The buffer must be used up. */
    private boolean fill(Console console) {
        try (Pause pause = console.pauses().pause()) {
            pause.checkStop();
            console.flush();
            if (pending == null && pause.canBeEnded() && !isReady()) {
                pause.letOthersRun();
                if (awaitInput == null) {
                    pending = Pause.start(console.pauses(), this::readSource);
                } else {
                    pause.await(Pause.start(console.pauses(), Executors.callable(awaitInput)));
                }
            }
            FutureTask<Integer> read = pending;
            if (read != null) {
                pause.await(read);
                pending = null;
            }
            count = Math.max(0, read == null ? readSource() : Pause.resultOf(read));
        } catch (IOException unreadable) {
            failure = unreadable;
            count = 0;
        }
        at = 0;
        return count > 0;
    }

    private int readSource() throws IOException {
        reader = Thread.currentThread();
        try {
            return source.read(buffer);
        } finally {
            reader = null;
        }
    }

    /** Gives {@code end} when there is none. */
    static int indexOfNewline(byte[] bytes, int start, int end) {
        int index = start;
        while (index < end && bytes[index] != '\n') {
            index++;
        }
        return index;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
