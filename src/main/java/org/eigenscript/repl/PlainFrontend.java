package org.eigenscript.repl;

import java.util.concurrent.atomic.AtomicBoolean;
import jdk.internal.misc.Signal;
import org.eigenscript.platform.Console;
import org.jspecify.annotations.Nullable;

/** Reads entries line by line and writes no escape sequence: for pipes, dumb terminals and editors' shells. */
final class PlainFrontend implements Frontend {
    private final Console console;
    private final AtomicBoolean isCancelled = new AtomicBoolean();
    private boolean hasEnded;
    private volatile boolean isReading;
    private Runnable restoreSignal = () -> {};

    PlainFrontend(Console console) {
        this.console = console;
    }

    @Override
    public @Nullable String read() {
        isReading = true;
        try {
            return readLines();
        } finally {
            isReading = false;
        }
    }

    private @Nullable String readLines() {
        StringBuilder entry = new StringBuilder();
        boolean isInFunction = false;
        console.out(PROMPT);
        while (!hasEnded) {
            String line = console.readLine();
            if (isCancelled.getAndSet(false)) {
                entry.setLength(0);
            }
            if (line == null) {
                hasEnded = true;
                break;
            }
            boolean isFirst = entry.isEmpty();
            entry.append(line, 0, line.length() - (line.endsWith("\r") ? 1 : 0));
            // No entry ends inside a function's body, so a long one is parsed only once.
            isInFunction =
                    isFirst ? line.startsWith("define ") : isInFunction && line.startsWith(" ") && !line.isBlank();
            if ((isFirst || !isInFunction) && !leadsOn(line, isFirst) && Entries.isComplete(entry.toString())) {
                return entry.toString();
            }
            entry.append('\n');
            console.out(CONTINUATION);
        }
        if (!entry.isEmpty()) {
            return entry.substring(0, entry.length() - 1);
        }
        console.out("\n");
        return null;
    }

    /**
     * The body under a faulty header must not run by itself. And no entry ends in a comma, which saves parsing a long
     * literal again for each of its lines.
     */
    private static boolean leadsOn(String line, boolean isFirst) {
        return line.stripTrailing().endsWith(isFirst ? ":" : ",") && line.indexOf('#') < 0 && !Commands.isCommand(line);
    }

    @Override
    public void onInterrupt(Runnable action) {
        Signal signal = new Signal("INT");
        Signal.Handler earlier = Signal.handle(signal, _ -> {
            if (isReading) {
                cancel();
            } else {
                action.run();
            }
        });
        restoreSignal = () -> Signal.handle(signal, earlier);
    }

    /** The terminal has dropped the line being typed. The earlier ones go when the next arrives. */
    private void cancel() {
        isCancelled.set(true);
        console.out("\n" + PROMPT);
        console.flush();
    }

    @Override
    public Screen screen() {
        return Screen.PLAIN;
    }

    @Override
    public void close() {
        restoreSignal.run();
    }
}
