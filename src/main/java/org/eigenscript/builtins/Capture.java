package org.eigenscript.builtins;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import org.eigenscript.heap.ScriptError;

/** Runs a program to its end and collects what it prints. A second thread reads, so that the wait can time out. */
final class Capture implements Runnable {
    static final int MAX_OUTPUT_BYTES = 256 << 20;
    static final int FAILED = -1;
    static final int TIMED_OUT = -2;

    private final Process process;
    private final int most;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private volatile boolean isOutOfMemory;

    /** The output is cut at {@code most} bytes. */
    Capture(Process process, int most) {
        this.process = process;
        this.most = most;
    }

    /**
     * The exit status. A program that runs out of time, or whose output is cut, is killed.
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
                if (isOutOfMemory) {
                    throw ScriptError.limit("exec_capture: not enough memory for the output");
                }
                if (length() == most) {
                    return FAILED;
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

    int length() {
        return output.size();
    }

    byte[] output() {
        return output.toByteArray();
    }

    @Override
    public void run() {
        byte[] piece = new byte[1 << 16];
        try (InputStream in = process.getInputStream()) {
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                output.write(piece, 0, Math.min(count, most - length()));
                if (length() == most) {
                    return;
                }
            }
        } catch (OutOfMemoryError tooLarge) {
            isOutOfMemory = true;
        } catch (IOException ignored) {
            // Killing the program closes the pipe; what came before stays.
        }
    }
}
