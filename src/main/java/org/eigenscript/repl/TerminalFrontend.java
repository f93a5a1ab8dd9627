package org.eigenscript.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOError;
import java.io.IOException;
import java.time.Instant;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.Session;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.InfoCmp;
import org.jspecify.annotations.Nullable;

/** Reads entries from a terminal through the {@link Editor}. No class of JLine's is loaded before this one. */
final class TerminalFrontend implements Frontend {
    /** The editor's history, which hands each new entry to the file, without the empty line that ends a block. */
    private static final class Recall extends DefaultHistory {
        private final HistoryFile file;

        Recall(LineReader reader, HistoryFile file) {
            super(reader);
            this.file = file;
            for (String entry : file.load()) {
                super.add(Instant.EPOCH, Bytes.toPlatform(entry));
            }
        }

        @Override
        public void add(Instant time, String typed) {
            String entry = typed.stripTrailing();
            if (!entry.isEmpty() && (isEmpty() || !get(last()).equals(entry))) {
                super.add(time, entry);
                file.add(Bytes.fromPlatform(entry));
            }
        }
    }

    private final Host host;
    private final Terminal terminal;
    private final boolean hasColour;
    private final Editor editor;

    private TerminalFrontend(Host host, Terminal terminal, Session session, Names names, boolean hasColour)
            throws IOException {
        this.host = host;
        this.terminal = terminal;
        this.hasColour = hasColour;
        editor = new Editor(terminal, session, names, this::screen);
        editor.setHistory(new Recall(editor, new HistoryFile(host)));
    }

    /** Throws {@link IllegalStateException} too, on a system whose terminals JLine cannot drive. */
    static Frontend open(Host host, String type, Session session, Names names, boolean hasColour) throws IOException {
        // JLine would deliver Ctrl-C twice, as a signal and as a key, and the later one would drop the next entry.
        System.setProperty(TerminalBuilder.PROP_SOFTWARE_SIGNALS, "false");
        Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .provider(TerminalBuilder.PROP_PROVIDER_FFM)
                .dumb(false)
                .type(described(type))
                .encoding(UTF_8)
                .stdinEncoding(UTF_8)
                .stdoutEncoding(UTF_8)
                // Asking the terminal about this delays the first prompt, and eats keys that were typed ahead.
                .graphemeCluster(false)
                .build();
        return new TerminalFrontend(host, terminal, session, names, hasColour);
    }

    /** A terminal that terminfo does not describe is most likely a new one, and those imitate xterm. */
    private static String described(String type) {
        try {
            InfoCmp.getInfoCmp(type);
            return type;
        } catch (IOException | IllegalArgumentException unknown) {
            return "xterm";
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return type;
        }
    }

    @Override
    public @Nullable String read() {
        while (true) {
            // Spaces that fill a row wrap only if the last output left its line unfinished, and so keep it in view.
            host.console().out(" ".repeat(screen().columns()) + "\r");
            host.console().flush();
            try {
                return Bytes.fromPlatform(editor.readLine(screen().paint(Ink.PROMPT, PROMPT)));
            } catch (UserInterruptException e) {
                // The entry is dropped.
            } catch (EndOfFileException | IOError e) {
                return null;
            }
        }
    }

    @Override
    public void onInterrupt(Runnable action) {
        terminal.handle(Terminal.Signal.INT, _ -> action.run());
    }

    @Override
    public Screen screen() {
        int columns = terminal.getSize().getColumns();
        return new Screen(columns > 0 ? columns : Screen.PLAIN.columns(), true, hasColour);
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException | IOError hungUp) {
            // No terminal is left to restore.
        }
    }
}
