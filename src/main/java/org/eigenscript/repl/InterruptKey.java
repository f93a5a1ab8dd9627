package org.eigenscript.repl;

import org.eigenscript.platform.Console;
import org.eigenscript.vm.Session;

/** What Ctrl-C does while an entry runs: it interrupts the entry, and offers a way out of a builtin that is stuck. */
final class InterruptKey implements Runnable {
    /** What a shell reports for a process that Ctrl-C has killed. */
    private static final int KILLED = 130;

    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final Session session;
    private final Console console;
    private long lastAnswer;
    private boolean hasWarned;

    InterruptKey(Session session, Console console) {
        this.session = session;
        this.console = console;
    }

    @Override
    public synchronized void run() {
        long now = System.nanoTime();
        if (!session.isInterruptPending()) {
            // The terminal has echoed ^C, and the report starts on a line of its own.
            console.errLater("\n");
            lastAnswer = now;
            hasWarned = false;
        } else if (now - lastAnswer > PATIENCE_NANOS) {
            if (hasWarned) {
                console.err("\n");
                System.exit(KILLED);
            }
            console.err("\nThe entry stops when its builtin returns. Ctrl-C again quits, and loses the variables.\n");
            hasWarned = true;
        }
        session.interrupt();
    }
}
