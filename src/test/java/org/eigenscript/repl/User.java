package org.eigenscript.repl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.OwnJvm;

/** Someone at the prompt of a new process, with the heap checked. The folder is both home and the working directory. */
final class User implements AutoCloseable {
    static final String CTRL_C = "\003";
    static final String CTRL_D = "\004";
    static final String CTRL_R = "\022";
    static final String UP = "\033OA";

    /** The editor switches bracketed paste on when it starts reading, and off when it is done. */
    private static final String EDITING = "\033[?2004h";

    private static final String DONE_EDITING = "\033[?2004l";

    final Pty pty;

    User(Path folder, Map<String, String> settings, String... arguments) {
        Map<String, String> environment = new HashMap<>(Map.of(
                "TERM",
                "xterm",
                "HOME",
                folder.toString(),
                "LC_ALL",
                "C.UTF-8",
                "NO_COLOR",
                "1",
                "EIGS_HEAP_CHECK",
                "1"));
        environment.putAll(settings);
        List<String> command = OwnJvm.command(List.of(OwnJvm.QUICK, "-Deigenscript.terminal=true"), arguments);
        pty = new Pty(folder, environment, command);
    }

    /** Waits for the editor, and returns the text that came before its prompt. */
    String prompt() throws InterruptedException {
        String shown = pty.await(EDITING);
        pty.await(Frontend.PROMPT.strip());
        return shown.replaceAll("\033(\\[[0-9;?]*[A-Za-z]|[=>])", "")
                .replace("\r", "")
                .strip();
    }

    /** Types keys and Enter, and returns once the entry has left the editor. */
    void start(String keys) throws InterruptedException {
        pty.type(keys + "\r");
        pty.await(DONE_EDITING);
    }

    /** Types keys and Enter, and returns what the entry shows. */
    String enter(String keys) throws InterruptedException {
        start(keys);
        return prompt();
    }

    /** Types lines that do not end the entry, and waits after each as a person would. */
    void lines(String... lines) throws InterruptedException {
        for (String line : lines) {
            pty.type(line + "\r");
            pty.await(Frontend.CONTINUATION.strip());
        }
    }

    static String pasted(String text) {
        return "\033[200~" + text.replace('\n', '\r') + "\033[201~";
    }

    /** A status of zero also says that nothing has leaked. */
    void leave() throws InterruptedException {
        pty.type(CTRL_D);
        assertEquals(0, pty.exitStatus(), pty::transcript);
    }

    @Override
    public void close() {
        pty.close();
    }
}
