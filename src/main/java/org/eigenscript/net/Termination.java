package org.eigenscript.net;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;

/** Holds up the end of the process, which SIGTERM or Ctrl-C has begun, until a server has finished its requests. */
final class Termination {
    /** How long the script then has to run to its own end, and so to choose the exit status. */
    private static final Duration SCRIPT_GRACE = Duration.ofSeconds(5);

    private static final Duration HANDOVER = Duration.ofSeconds(1);

    private final Thread hook;

    /** The calling thread is the script's. */
    Termination(Runnable drain, CountDownLatch drained) {
        Thread script = Thread.currentThread();
        hook = new Thread(() -> end(drain, drained, script), "eigenscript-http-stop");
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException isEndingAlready) {
            drain.run();
        }
    }

    private static void end(Runnable drain, CountDownLatch drained, Thread script) {
        try {
            drain.run();
            drained.await();
            if (script.join(SCRIPT_GRACE)) {
                // The command halts the process with the script's status, and must get there first.
                Thread.sleep(HANDOVER);
            }
        } catch (RejectedExecutionException | InterruptedException hasStopped) {
            // There is nothing left to wait for.
        }
    }

    void cancel() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException isRunning) {
            // It ends by itself.
        }
    }
}
