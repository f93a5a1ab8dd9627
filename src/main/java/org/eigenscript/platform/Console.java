package org.eigenscript.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A script's standard streams, in byte strings. Output is buffered, yet stays in order with errors and with waits for
 * input. Any thread may call; each call's text is written in one piece.
 *
 * <p>Every method that writes or flushes throws {@link Closed} when standard output fails. What was buffered is then
 * dropped, so a later {@link #flush} or {@link #err} succeeds. A thread that is asked to stop gives up waiting for
 * output, as {@link OutputBuffer} describes.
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

    private final OutputBuffer outbox;

    /** Takes errors past standard output once that is stuck. */
    private final OutputBuffer bypass;

    private final OutputStream err;
    private final boolean flushEachLine;
    private final PauseSource pauses;
    private final StoppableInput input;

    /** Pass {@code flushEachLine} when a person is watching the output. */
    public Console(InputStream in, OutputStream out, OutputStream err, boolean flushEachLine) {
        this(new StoppableInput(in), out, err, flushEachLine);
    }

    Console(StoppableInput in, OutputStream out, OutputStream err, boolean flushEachLine) {
        input = in;
        outbox = new OutputBuffer(out);
        bypass = new OutputBuffer(err);
        this.err = err;
        this.flushEachLine = flushEachLine;
        pauses = PauseSource.PLAIN;
    }

    private Console(Console same, PauseSource pauses) {
        input = same.input;
        outbox = same.outbox;
        bypass = same.bypass;
        err = same.err;
        flushEachLine = same.flushEachLine;
        this.pauses = pauses;
    }

    /** The same streams and buffers, for the threads of one VM. */
    public Console waitingWith(PauseSource others) {
        return new Console(this, others);
    }

    /** Whether a person is watching the output. */
    public boolean isWatched() {
        return flushEachLine;
    }

    PauseSource pauses() {
        return pauses;
    }

    public void out(String text) {
        out(Bytes.encode(text), 0, text.length());
    }

    /** The caller must not change the bytes afterwards. */
    public void out(byte[] bytes, int offset, int length) {
        boolean overflows = outbox.add(bytes, offset, length);
        boolean endsLine =
                flushEachLine && StoppableInput.indexOfNewline(bytes, offset, offset + length) < offset + length;
        if (overflows || endsLine) {
            outbox.send(pauses, endsLine);
        }
    }

    /** Writes to standard error at once, after all earlier output. */
    public void err(String text) {
        OutputBuffer way = outbox;
        try {
            way = outbox.flush(pauses) ? outbox : bypass;
        } finally {
            way.addFor(err, Bytes.encode(text));
            way.flush(pauses);
        }
    }

    /** Writes to standard error soon, in the same order. It never waits, and so is no safepoint. */
    public void errLater(String text) {
        outbox.addFor(err, Bytes.encode(text));
        outbox.post(pauses);
    }

    /** Waits until all output is written, and returns whether it is. */
    public boolean flush() {
        boolean isWritten = outbox.flush(pauses);
        return bypass.flush(pauses) && isWritten;
    }

    /** Gets all output under way before what may be a long silence. It waits less than {@link #flush}, if it can. */
    public void show() {
        outbox.show(pauses);
    }

    /** From now on, nobody waits for output that a stopped thread has given up on. */
    public void abandon() {
        outbox.abandon();
        bypass.abandon();
    }

    boolean hasBufferedOutput() {
        return !outbox.isEmpty();
    }

    /** Whether the calling thread is inside one of the three streams. */
    public boolean isInStream() {
        return outbox.isWriter() || bypass.isWriter() || input.isReader();
    }

    /**
     * The next line without its {@code \n} (a {@code \r} stays), or null at the end of input. Flushes before it waits,
     * so that a prompt shows. If the thread is stopped, the next read gets what had arrived of the line.
     */
    public @Nullable String readLine() {
        byte[] line = readLine(Integer.MAX_VALUE);
        return line == null ? null : Bytes.decode(line);
    }

    /** The same, but cut as {@link StoppableInput#readLine} describes. */
    public byte @Nullable [] readLine(int most) {
        return input.readLine(this, most);
    }

    /** What input there is, up to a number of bytes. It waits for the first, and gives none at the end of input. */
    public byte[] read(int most) {
        return input.read(this, most);
    }

    /** Takes some text from the input, if that is what comes next and it has already arrived. */
    public boolean skipIfWaiting(String text) {
        return input.skipIfWaiting(this, text);
    }

    /** Whether a read would return at once with something. */
    public boolean hasInput() {
        return input.hasInput(this);
    }

    /** All that is left of the input, as a byte string. */
    public String readAll() {
        StringBuilder text = new StringBuilder();
        for (byte[] piece = read(Integer.MAX_VALUE); piece.length > 0; piece = read(Integer.MAX_VALUE)) {
            text.append(Bytes.decode(piece));
        }
        return text.toString();
    }
}
