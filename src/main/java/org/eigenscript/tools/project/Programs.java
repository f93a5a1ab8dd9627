package org.eigenscript.tools.project;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import org.eigenscript.platform.Bytes;

/** Runs the other programs that a tool needs, with no shell and no input. */
public final class Programs {
    private Programs() {}

    /** Returns what the program printed on both streams, without the last line's end. If it fails, that is the message. */
    public static String run(ProcessBuilder builder) throws IOException {
        String name = Bytes.fromPlatform(builder.command().getFirst());
        Process process;
        try {
            process = builder.redirectErrorStream(true).start();
        } catch (IOException e) {
            throw new ToolFailure("cannot run " + name + "; is it installed and on PATH?");
        }
        // Otherwise it would go on writing files after a signal had ended this process.
        Thread stop = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(stop);
        try (InputStream in = process.getInputStream()) {
            process.getOutputStream().close();
            String output = Bytes.decode(in.readAllBytes()).strip();
            int status = process.onExit().join().exitValue();
            if (status != 0) {
                throw new ToolFailure(output.isEmpty() ? name + " ended with status " + status : output);
            }
            return output;
        } finally {
            forget(stop);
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
