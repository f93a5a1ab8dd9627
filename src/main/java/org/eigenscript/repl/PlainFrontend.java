package org.eigenscript.repl;

import java.util.concurrent.atomic.AtomicBoolean;
import org.eigenscript.platform.Console;
import org.jspecify.annotations.Nullable;

/** Reads entries line by line and writes no escape sequence: for pipes, dumb terminals and editors' shells. */
final class PlainFrontend implements Frontend {
    private final Console console;
    private final AtomicBoolean isCancelled = new AtomicBoolean();
    private boolean hasEnded;

    PlainFrontend(Console console) {
        this.console = console;
    }

    @Override
    public @Nullable String read() {
        StringBuilder entry = new StringBuilder();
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
            if ((isFirst || !leadsOn(line)) && Entries.isComplete(entry.toString())) {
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

    /** No entry ends in a comma. Knowing that saves parsing a long literal again for each of its lines. */
    private static boolean leadsOn(String line) {
        return line.stripTrailing().endsWith(",") && line.indexOf('#') < 0;
    }

    @Override
    public void cancel() {
        isCancelled.set(true);
        console.out("\n" + PROMPT);
        console.flush();
    }

    @Override
    public Screen screen() {
        return Screen.PLAIN;
    }

    @Override
    public void close() {}
}
