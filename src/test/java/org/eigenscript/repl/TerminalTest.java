package org.eigenscript.repl;

import static org.eigenscript.repl.User.CTRL_C;
import static org.eigenscript.repl.User.CTRL_R;
import static org.eigenscript.repl.User.UP;
import static org.eigenscript.repl.User.pasted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits, completes and recalls entries on a real pseudo-terminal. */
class TerminalTest {
    private static final Pattern COLOUR = Pattern.compile("\033\\[([0-9;]*;)?[349][0-8](;[0-9;]*)?m");

    @TempDir
    Path home;

    private User user(Map<String, String> settings, String... arguments) throws Exception {
        User user = new User(home, settings, arguments);
        user.prompt();
        return user;
    }

    @Test
    void aBlockIndentsItselfAndIsRememberedAsOneEntry() throws Exception {
        try (User user = user(Map.of())) {
            user.lines(
                    "define side(x) as:", "if x > 0:", "\"right\"", "else:", "return \"left\"", "return [", "x", "]");
            assertEquals("=> <fn side>", user.enter(""));
            assertEquals("=> left", user.enter("side of -1"));
            assertEquals("=> [2]", user.enter("side of 2"));
            user.leave();
        }
        Path history = home.resolve(".eigenscript_history");
        assertEquals("""
                define side(x) as:\\
                    if x > 0:\\
                        "right"\\
                    else:\\
                        return "left"\\
                    return [\\
                        x\\
                    ]
                side of -1
                side of 2
                """, Files.readString(history));
        assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(history)));
    }

    @Test
    void aLaterSessionRecallsAndSearchesWholeEntries() throws Exception {
        Map<String, String> settings = Map.of("EIGS_HISTORY", "kept");
        try (User user = user(settings)) {
            assertEquals("=> 7", user.enter("len of \"caf\u00e9!\\n\""));
            assertEquals("1\n2", user.enter(pasted("for i in [1, 2]:\n    print of i\n")));
            user.leave();
        }
        try (User user = user(settings)) {
            assertEquals("1\n2", user.enter(UP + "\r"));
            assertEquals("=> 7", user.enter(CTRL_R + "caf"));
            user.leave();
        }
        assertFalse(Files.exists(home.resolve(".eigenscript_history")));
    }

    @Test
    void aLongHistoryIsCutBackAndAnUnusableOneIsOnlyAWarning() throws Exception {
        Path file = home.resolve("long");
        Files.writeString(file, IntStream.range(0, 2500).mapToObj(i -> i + "\n").collect(Collectors.joining()));
        try (User user = user(Map.of("EIGS_HISTORY", "long"))) {
            assertEquals("=> 2499", user.enter(UP));
            user.leave();
        }
        assertEquals("1500", Files.readAllLines(file).getFirst());
        try (User user = user(Map.of("EIGS_HISTORY", "missing/folder"))) {
            assertEquals("=> 1", user.enter("1"));
            assertTrue(user.pty.transcript().contains("Warning: cannot keep the history"));
            assertEquals("=> 1", user.enter(UP));
            user.leave();
        }
    }

    @Test
    void aPasteKeepsItsEmptyLinesAndTabsAndWaitsForEnter() throws Exception {
        try (User user = user(Map.of())) {
            assertEquals("=> 6", user.enter(pasted("define f(x) as:\n\ty is x * 2\n\n\treturn y\n\nf of 3")));
            user.leave();
        }
    }

    @Test
    void tabCompletesEveryKindOfName() throws Exception {
        Files.createDirectory(home.resolve("notes"));
        Files.writeString(home.resolve("notes/caf\u00e9 one.eigs"), "loaded is 5");
        try (User user = user(Map.of())) {
            user.enter("settings is {\"server\": {\"port\": 80}}");
            assertEquals("=> 80", user.enter("setti\t.se\t.p\t"));
            assertEquals("=> A", user.enter("str_up\t of \"a\""));
            assertEquals("=> true", user.enter("not nul\t"));
            user.enter("import stat\ts");
            assertEquals("=> 2", user.enter("stats.medi\t of [[1, 2, 9]]"));
            assertEquals("=> loaded is 5", user.enter("read_text of \"no\tcaf\u00e9\t\""));
            user.enter(":lo\t no\tc\t");
            assertEquals("=> 5", user.enter("loade\t"));
            user.pty.type("str_\t");
            user.pty.await("replace of [text, old, replacement]");
            user.pty.type(CTRL_C);
            user.prompt();
            user.pty.type("append of [");
            user.pty.await("append of [list, item]");
            assertEquals("=> [1]", user.enter("[], 1]"));
            user.leave();
        }
    }

    @Test
    void ctrlCDropsWhatWasTypedAndErrorsEndNothing() throws Exception {
        try (User user = user(Map.of())) {
            user.lines("x is [1,");
            user.pty.type(CTRL_C);
            user.prompt();
            assertTrue(user.enter("x").startsWith("Error line 1: undefined variable 'x'"));
            assertTrue(user.enter("1 +").startsWith("Parse error line 1"));
            user.start("exit of 3");
            assertEquals(3, user.pty.exitStatus());
        }
    }

    @Test
    void oneCtrlCDropsOneEntry() throws Exception {
        try (User user = user(Map.of())) {
            for (int i = 0; i < 100; i++) {
                user.pty.type("x is" + CTRL_C);
                user.prompt();
                assertEquals("=> " + i, user.enter(Integer.toString(i)));
            }
            user.leave();
        }
    }

    /** Ctrl-C, Ctrl-Z and Ctrl-backslash. */
    @ParameterizedTest
    @ValueSource(ints = {3, 26, 28})
    void aPastedSignalKeyIsText(int key) throws Exception {
        try (User user = user(Map.of())) {
            assertEquals("=> " + key, user.enter(pasted("ord of \"" + (char) key + "\"")));
            user.leave();
        }
    }

    @Test
    void anEntryReadsTheKeyboardItself() throws Exception {
        try (User user = user(Map.of())) {
            user.start("[print of (6 * 7), read_line of null]");
            user.pty.await("42");
            user.pty.type("typed\r");
            assertEquals("typed\n=> [null, \"typed\"]", user.prompt());
            user.leave();
        }
    }

    @Test
    void largeValuesAreIndentedAndCutShort() throws Exception {
        try (User user = user(Map.of())) {
            String shown = user.enter("{\"small\": [1], \"large\": range of 100000}");
            assertTrue(shown.startsWith("=> {\n  \"small\": [1],\n  \"large\": [\n    0, 1, 2,"), shown);
            assertTrue(shown.endsWith(" 99,\n    ... 99900 more\n  ]\n}"), shown);
            assertTrue(shown.lines().allMatch(line -> line.length() < 100), shown);
            user.enter("ring is [1]");
            assertEquals("=> [1, [...]]", user.enter("append of [ring, ring]"));
            user.enter(pasted("wide is 0\nfor i in range of 200:\n    wide is [wide, wide, wide]\n"));
            assertTrue(user.enter("wide").lines().count() < 70);
            assertTrue(user.enter("str of (range of 100000)").endsWith(" more bytes"));
            user.leave();
        }
    }

    @ParameterizedTest
    @CsvSource({"'', true", "1, false"})
    void colourFollowsNoColor(String setting, boolean isColoured) throws Exception {
        try (User user = user(Map.of("NO_COLOR", setting))) {
            assertEquals("=> [1, \"a\"]", user.enter(pasted("[len of \"x\", \"a\"] # why")));
            user.pty.type("str_\t\t");
            user.pty.await("replacement]");
            user.pty.type(CTRL_C);
            user.prompt();
            user.leave();
            assertEquals(
                    isColoured,
                    COLOUR.matcher(user.pty.transcript()).find(),
                    user.pty.transcript().replace("\033", "\\e"));
            assertEquals(isColoured, user.pty.transcript().contains("32m\"x\""));
        }
    }

    @ParameterizedTest
    @CsvSource({"TERM, dumb", "EIGS_REPL_PLAIN, 1"})
    void thePlainModeWritesNoEscapeAndStillAnswersCtrlC(String variable, String setting) throws Exception {
        try (User user = new User(home, Map.of(variable, setting, "NO_COLOR", ""))) {
            user.pty.await("eigs> ");
            user.pty.type("x is 5\rloop while 1:\r    if x == 5:\r        print of (6 * 7)\r    x is 6\r\r");
            user.pty.await("42");
            user.pty.type(CTRL_C);
            user.pty.await("interrupted");
            user.pty.await("eigs> ");
            user.pty.type("x > 4\r");
            user.pty.await("=> true");
            user.leave();
            assertFalse(user.pty.transcript().contains("\033"), user.pty::transcript);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"xterm-of-tomorrow", "not a/name"})
    void aTerminalThatTerminfoLacksIsTakenForAnXterm(String type) throws Exception {
        try (User user = new User(home, Map.of("TERM", type))) {
            String greeting = user.prompt();
            assertTrue(greeting.startsWith("EigenScript "), greeting);
            assertEquals("=> 42", user.enter("6 * 7"));
            assertEquals("=> 42", user.enter(UP));
            user.leave();
        }
    }

    @Test
    void aPlotFitsTheTerminalAndHasItsColours() throws Exception {
        Files.writeString(home.resolve("script.eigs"), """
                import plot
                exec_capture of (["sh", "-c", "stty cols 43 rows 30 </dev/tty"])
                plot.line of [[1, 2], {"title": "wide " * 30, "width": 200}]
                """);
        String plain = plotted(Map.of());
        assertFalse(plain.contains("\033"), plain);
        assertEquals(43, plain.lines().mapToInt(Screen::width).max().orElseThrow(), plain);
        assertTrue(plotted(Map.of("NO_COLOR", "")).contains("\033[0;38;5;"));
        assertTrue(plotted(Map.of("NO_COLOR", "", "COLORTERM", "truecolor")).contains("\033[0;38;2;"));
        assertEquals(plain, plotted(Map.of("NO_COLOR", "", "TERM", "dumb")));
    }

    private String plotted(Map<String, String> settings) throws Exception {
        try (User user = new User(home, settings, "script.eigs")) {
            assertEquals(0, user.pty.exitStatus(), user.pty::transcript);
            return user.pty.transcript();
        }
    }

    @Test
    void onlyTheEditorLoadsJLine() throws Exception {
        Path log = home.resolve("classes.log");
        // The JVM reads this variable after the command line, which turns logging off.
        Map<String, String> logged = Map.of("_JAVA_OPTIONS", "-Xlog:class+load:file=classes.log");
        Files.writeString(home.resolve("script.eigs"), "print of 1\n");
        try (User user = new User(home, logged, "script.eigs")) {
            assertEquals(0, user.pty.exitStatus());
        }
        assertTrue(Files.readString(log).contains(" org.eigenscript.vm.runtime.Vm "));
        assertFalse(Files.readString(log).contains(" org.jline."));
        try (User user = user(logged)) {
            user.leave();
        }
        assertTrue(Files.readString(log).contains(" org.jline."));
    }
}
