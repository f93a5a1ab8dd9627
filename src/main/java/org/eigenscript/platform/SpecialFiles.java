package org.eigenscript.platform;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Opens FIFOs and devices for the threads of one VM that can be stopped. An open cannot be called off, and closing a
 * FIFO would drop what is in it. So what a stopped thread leaves behind is kept, and the next open of the same path takes
 * it over.
 */
public final class SpecialFiles implements AutoCloseable {
    /** A read that is stopped after this much is given up, as if its reader had closed the FIFO. */
    private static final int MAX_KEPT_BYTES = 16 << 20;

    private static final int FILE_TYPE = 0xF000;
    private static final int FIFO = 0x1000;

    private final Host host;
    private final Console console;
    private final Map<Path, Future<InputStream>> openingInputs = new ConcurrentHashMap<>();
    private final Map<Path, Future<OutputStream>> openingOutputs = new ConcurrentHashMap<>();
    private final Map<Path, Reading> stoppedReadings = new ConcurrentHashMap<>();

    /** The console is the VM's, which says how to wait. */
    public SpecialFiles(Host host, Console console) {
        this.host = host;
        this.console = console;
    }

    public InputStream openInput(Pause pause, String name) throws IOException {
        Path path = host.resolve(name);
        Reading stopped = stoppedReadings.remove(path);
        if (stopped != null) {
            return stopped;
        }
        boolean isFifo = ((Integer) Files.getAttribute(path, "unix:mode") & FILE_TYPE) == FIFO;
        return new Reading(
                path, new StoppableInput(open(pause, openingInputs, path, () -> host.openInput(name))), isFifo);
    }

    public OutputStream openOutput(Pause pause, String name) throws IOException {
        return new StoppableOutput(
                open(pause, openingOutputs, host.resolve(name), () -> host.openOutput(name)), console.pauses());
    }

    private <T> T open(Pause pause, Map<Path, Future<T>> opening, Path path, Callable<T> opener) throws IOException {
        Future<T> earlier = opening.remove(path);
        Future<T> open = earlier != null ? earlier : Pause.start(console.pauses(), opener);
        try {
            pause.await(open);
        } catch (RuntimeException | Error stopped) {
            Future<T> other = opening.put(path, open);
            if (other != null) {
                discard(other);
            }
            throw stopped;
        }
        return Pause.resultOf(open);
    }

    /** Reads a file from its start, and does so again after it was stopped. */
    private final class Reading extends InputStream {
        private final Path path;
        private final StoppableInput inlet;

        /** All that has been read; null if it is not kept. */
        private @Nullable ByteArrayOutputStream kept;

        private byte[] again = new byte[0];
        private int at;
        private boolean isStopped;

        Reading(Path path, StoppableInput inlet, boolean isKept) {
            this.path = path;
            this.inlet = inlet;
            kept = isKept ? new ByteArrayOutputStream() : null;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 1 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (at < again.length || length == 0) {
                int count = Math.min(length, again.length - at);
                System.arraycopy(again, at, bytes, offset, count);
                at += count;
                return count;
            }
            isStopped = true;
            byte[] piece = inlet.read(console, length);
            isStopped = false;
            IOException failure = inlet.failure();
            if (failure != null) {
                throw failure;
            }
            if (kept != null) {
                kept.writeBytes(piece);
                kept = kept.size() > MAX_KEPT_BYTES ? null : kept;
            }
            System.arraycopy(piece, 0, bytes, offset, piece.length);
            return piece.length == 0 ? -1 : piece.length;
        }

        @Override
        public void close() throws IOException {
            if (isStopped && kept != null) {
                again = kept.toByteArray();
                at = 0;
                isStopped = false;
                if (stoppedReadings.putIfAbsent(path, this) == null) {
                    return;
                }
            }
            inlet.close();
        }
    }

    private void discard(Future<? extends @Nullable Object> open) {
        console.pauses().inBackground(() -> {
            PauseSource.PLAIN.pause().await(open);
            if (open.state() == Future.State.SUCCESS && open.resultNow() instanceof Closeable stream) {
                closeQuietly(stream);
            }
        });
    }

    private static void closeQuietly(Closeable stream) {
        try {
            stream.close();
        } catch (IOException ignored) {
            // Nobody wanted it.
        }
    }

    /** An open that still waits is closed when it succeeds. */
    @Override
    public void close() {
        openingInputs.values().forEach(this::discard);
        openingOutputs.values().forEach(this::discard);
        stoppedReadings.values().forEach(SpecialFiles::closeQuietly);
    }
}
