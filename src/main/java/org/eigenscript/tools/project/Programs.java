package org.eigenscript.tools.project;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.platform.Bytes;

/** Runs the other programs that a tool needs, with no shell and no input. */
public final class Programs {
    private Programs() {}

    /** Returns the program's output, without the last line's end. If it fails, all that it printed is the message. */
    public static String run(ProcessBuilder builder) throws IOException {
        String name = Bytes.fromPlatform(builder.command().getFirst());
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new ToolFailure("cannot run " + name + "; is it installed and on PATH?");
        }
        // Otherwise it would go on writing files after a signal had ended this process.
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        try {
            process.getOutputStream().close();
            // Apart, because a program that succeeds may still warn.
            CompletableFuture<String> errors =
                    CompletableFuture.supplyAsync(() -> read(process.getErrorStream()), Thread::startVirtualThread);
            String output = read(process.getInputStream());
            String all = (output + "\n" + errors.join()).strip();
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new ToolFailure(all.isEmpty() ? name + " ended with status " + status : all);
            }
            return output;
        } finally {
            forget(stop);
        }
    }

    private static String read(InputStream stream) {
        try (stream) {
            return Bytes.decode(stream.readAllBytes()).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Removes a shutdown hook. Once the hooks have started, this waits for the end of the process. */
    public static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ending) {
            while (true) {
                LockSupport.park();
            }
        }
    }
}
