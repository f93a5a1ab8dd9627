package org.eigenscript.platform;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terminal on standard input, while it passes on single keys. {@code stty} changes it, since the layout of a
 * terminal's settings differs from system to system.
 */
final class RawTerminal implements Runnable {
    /** Null when standard input is no terminal. */
    private final @Nullable String savedSettings;

    private final Thread restoreOnSignal = new Thread(this, "restore terminal");

    private RawTerminal(@Nullable String savedSettings) {
        this.savedSettings = savedSettings;
    }

    static RawTerminal enter() {
        RawTerminal terminal = new RawTerminal(stty("-g"));
        if (terminal.savedSettings != null) {
            Runtime.getRuntime().addShutdownHook(terminal.restoreOnSignal);
            stty("-icanon", "-echo", "min", "1", "time", "0");
        }
        return terminal;
    }

    void leave() {
        run();
        try {
            Runtime.getRuntime().removeShutdownHook(restoreOnSignal);
        } catch (IllegalStateException ignored) {
            // The JVM is ending, and restoring twice does no harm.
        }
    }

    @Override
    public void run() {
        if (savedSettings != null) {
            stty(savedSettings);
        }
    }

    /** What the program prints, or null when it fails. */
    private static @Nullable String stty(String... arguments) {
        List<String> command = new ArrayList<>(List.of("stty"));
        command.addAll(List.of(arguments));
        try {
            Process stty = new ProcessBuilder(command)
                    .redirectInput(ProcessBuilder.Redirect.INHERIT)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream output = stty.getInputStream()) {
                String text = Bytes.decode(output.readAllBytes()).strip();
                return stty.waitFor() == 0 ? text : null;
            }
        } catch (IOException missing) {
            return null;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return null;
        }
    }
}
