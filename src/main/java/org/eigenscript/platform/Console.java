package org.eigenscript.platform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A script's standard streams, in byte strings. Output is buffered, yet stays in order with errors and with waits for
 * input. Any thread may call; each call's text is written in one piece.
 *
 * <p>Every method that writes or flushes throws {@link Closed} when standard output fails. What was buffered is then
 * dropped, so a later {@link #flush} or {@link #err} succeeds.
 */
public final class Console {
    /** Standard output takes no more, so the program has to end. */
    public static final class Closed extends RuntimeException {
        Closed(IOException cause) {
            super(cause.getMessage(), cause, false, false);
        }

        /** Whether the reader left, which is no error, unlike a full disk. */
        public boolean isBrokenPipe() {
            return "Broken pipe".equals(getMessage());
        }
    }

    private static final int BUFFER_SIZE = 1 << 14;

    private final OutputStream out;
    private final OutputStream err;
    private final boolean flushEachLine;
    private final byte[] output = new byte[BUFFER_SIZE];
    private int outputCount;

    /** Input has its own lock, so that a thread waiting for a line does not stop the others from printing. */
    private final Object inputLock = new Object();

    private final InputStream in;
    private final byte[] input = new byte[BUFFER_SIZE];
    private int inputAt;
    private int inputCount;
    private boolean isInCutLine;

    /** Pass {@code flushEachLine} when a person is watching the output. */
    public Console(InputStream in, OutputStream out, OutputStream err, boolean flushEachLine) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.flushEachLine = flushEachLine;
    }

    public void out(String text) {
        out(Bytes.encode(text), 0, text.length());
    }

    public synchronized void out(byte[] bytes, int offset, int length) {
        int end = offset + length;
        int at = offset;
        while (at < end) {
            if (outputCount == output.length) {
                flush();
            }
            int piece = Math.min(end - at, output.length - outputCount);
            System.arraycopy(bytes, at, output, outputCount, piece);
            outputCount += piece;
            at += piece;
        }
        if (flushEachLine && indexOfNewline(bytes, offset, end) < end) {
            flush();
        }
    }

    /** Writes to standard error at once, after all earlier output. */
    public synchronized void err(String text) {
        try {
            flush();
        } finally {
            writeError(text);
        }
    }

    private void writeError(String text) {
        try {
            err.write(Bytes.encode(text));
            err.flush();
        } catch (IOException ignored) {
            // There is no other place to report it.
        }
    }

    public synchronized void flush() {
        if (outputCount == 0) {
            return;
        }
        try {
            out.write(output, 0, outputCount);
            out.flush();
        } catch (IOException failure) {
            throw new Closed(failure);
        } finally {
            outputCount = 0;
        }
    }

    /** A hint, read without the lock because a blocked writer may hold it. */
    boolean hasBufferedOutput() {
        return outputCount > 0;
    }

    /**
     * The next line without its {@code \n} (a {@code \r} stays), or null at the end of input. Flushes before it waits,
     * so that a prompt shows.
     */
    public @Nullable String readLine() {
        byte[] line = readLine(Integer.MAX_VALUE);
        return line == null ? null : Bytes.decode(line);
    }

    /**
     * The same, but a line is cut as soon as it has {@code most} bytes, since it may have no end. The next call passes
     * over the rest of it, as it does after running out of memory.
     */
    public byte @Nullable [] readLine(int most) {
        synchronized (inputLock) {
            while (isInCutLine && (inputAt < inputCount || fill())) {
                int end = indexOfNewline(input, inputAt, inputCount);
                isInCutLine = end == inputCount;
                inputAt = Math.min(end + 1, inputCount);
            }
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            while (line.size() < most && (inputAt < inputCount || fill())) {
                int end = indexOfNewline(input, inputAt, inputCount);
                int piece = Math.min(end - inputAt, most - line.size());
                isInCutLine = true;
                line.write(input, inputAt, piece);
                inputAt += piece;
                if (end < inputCount && line.size() < most) {
                    inputAt++;
                    isInCutLine = false;
                    return line.toByteArray();
                }
            }
            isInCutLine = line.size() == most;
            return line.size() == 0 ? null : line.toByteArray();
        }
    }

    /** What input there is, up to a number of bytes. It waits for the first, and gives none at the end of input. */
    public byte[] read(int most) {
        synchronized (inputLock) {
            isInCutLine = false;
            if (inputAt == inputCount && !fill()) {
                return new byte[0];
            }
            int start = inputAt;
            inputAt += Math.min(most, inputCount - inputAt);
            return Arrays.copyOfRange(input, start, inputAt);
        }
    }

    /** Takes some text from the input, if that is what comes next and it has already arrived. */
    public boolean skipIfWaiting(String text) {
        synchronized (inputLock) {
            int end = inputAt + text.length();
            boolean matches =
                    end <= inputCount && Arrays.equals(input, inputAt, end, Bytes.encode(text), 0, text.length());
            if (matches) {
                inputAt = end;
            }
            return matches;
        }
    }

    /** Whether a read would return at once with something. */
    public boolean hasInput() {
        synchronized (inputLock) {
            try {
                return inputAt < inputCount || in.available() > 0;
            } catch (IOException unreadable) {
                return false;
            }
        }
    }

    /** Input that cannot be read counts as ended. */
    private boolean fill() {
        flush();
        try {
            inputCount = Math.max(0, in.read(input));
        } catch (IOException unreadable) {
            inputCount = 0;
        }
        inputAt = 0;
        return inputCount > 0;
    }

    /** Gives {@code end} when there is none. */
    private static int indexOfNewline(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] != '\n') {
            at++;
        }
        return at;
    }
}
