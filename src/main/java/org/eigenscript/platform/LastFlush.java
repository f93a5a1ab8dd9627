package org.eigenscript.platform;

/** The shutdown hook that saves buffered output when a signal ends the process. */
final class LastFlush extends Thread {
    private static final long PATIENCE_MILLIS = 500;

    private final Console console;

    LastFlush(Console console) {
        super("last flush");
        this.console = console;
    }

    @Override
    public void run() {
        if (!console.hasBufferedOutput()) {
            return;
        }
        // A full pipe blocks its writer, and must not keep the process from dying.
        Thread writer = new Thread(this::flush, "last write");
        writer.setDaemon(true);
        writer.start();
        try {
            writer.join(PATIENCE_MILLIS);
        } catch (InterruptedException interrupted) {
            interrupt();
        }
    }

    private void flush() {
        try {
            console.flush();
        } catch (Console.Closed ignored) {
            // Nobody is left to read the output.
        }
    }
}
