package org.eigenscript.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.eigenscript.platform.Bytes;

/** A pipe of the system's, whose other end does nothing until the test says so. */
public final class IdlePipe implements AutoCloseable {
    private final Pipe pipe = Pipe.open();
    private long filling;

    private IdlePipe() throws IOException {}

    public static IdlePipe empty() throws IOException {
        return new IdlePipe();
    }

    /** One that takes not one more byte. */
    public static IdlePipe full() throws IOException {
        IdlePipe full = new IdlePipe();
        full.pipe.sink().configureBlocking(false);
        while (full.pipe.sink().write(ByteBuffer.allocate(1)) > 0) {
            full.filling++;
        }
        full.pipe.sink().configureBlocking(true);
        return full;
    }

    public static void makeFifo(Path path) throws IOException, InterruptedException {
        assertEquals(0, new ProcessBuilder("mkfifo", path.toString()).start().waitFor());
    }

    /** Makes a FIFO and holds both of its ends, so that it opens at once and then stays idle. */
    public static RandomAccessFile openFifo(Path path) throws IOException, InterruptedException {
        makeFifo(path);
        return new RandomAccessFile(path.toFile(), "rw");
    }

    public InputStream readEnd() {
        return Channels.newInputStream(pipe.source());
    }

    public OutputStream writeEnd() {
        return Channels.newOutputStream(pipe.sink());
    }

    /** Starts to read. The result is all that was written until the write end closed. */
    public FutureTask<String> drain() {
        FutureTask<String> text = new FutureTask<>(() -> {
            InputStream in = readEnd();
            in.readNBytes((int) filling);
            return Bytes.decode(in.readAllBytes());
        });
        Thread.ofPlatform().daemon().start(text);
        return text;
    }

    @Override
    public void close() throws IOException {
        pipe.sink().close();
        pipe.source().close();
    }
}
