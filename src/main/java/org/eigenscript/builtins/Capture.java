package org.eigenscript.builtins;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;

/** Runs a program to its end and collects what it prints. A second thread reads, so that the wait can time out. */
final class Capture implements Runnable {
    static final int MAX_OUTPUT_BYTES = 256 << 20;
    static final int FAILED = -1;
    static final int TIMED_OUT = -2;

    private final Process process;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private volatile boolean overflowed;

    Capture(Process process) {
        this.process = process;
    }

    /**
     * The exit status. A program that runs out of time, or prints too much, is killed.
     *
     * @param seconds negative for no limit
     */
    int await(double seconds) {
        Children.closeQuietly(process.getOutputStream());
        long allowed = seconds < 0 ? Long.MAX_VALUE : (long) (seconds * 1e9);
        long start = System.nanoTime();
        Thread reader = new Thread(this, "exec_capture");
        reader.setDaemon(true);
        try {
            if (allowed > 0) {
                reader.start();
                TimeUnit.NANOSECONDS.timedJoin(reader, allowed);
                if (overflowed) {
                    throw Inputs.tooLong("exec_capture: the output", MAX_OUTPUT_BYTES);
                }
                if (!reader.isAlive() && process.waitFor(allowed - (System.nanoTime() - start), TimeUnit.NANOSECONDS)) {
                    return process.exitValue();
                }
            }
            return TIMED_OUT;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return FAILED;
        } finally {
            if (process.isAlive()) {
                process.destroyForcibly();
            }
        }
    }

    byte[] output() {
        return output.toByteArray();
    }

    @Override
    public void run() {
        byte[] piece = new byte[1 << 16];
        try (InputStream in = process.getInputStream()) {
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                if (output.size() + count > MAX_OUTPUT_BYTES) {
                    overflowed = true;
                    return;
                }
                output.write(piece, 0, count);
            }
        } catch (OutOfMemoryError tooLarge) {
            overflowed = true;
        } catch (IOException ignored) {
            // Killing the program closes the pipe; what came before stays.
        }
    }
}
