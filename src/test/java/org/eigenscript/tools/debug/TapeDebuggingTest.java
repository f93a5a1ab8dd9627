package org.eigenscript.tools.debug;

import static org.eigenscript.tools.debug.Editor.text;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A recorded run, through the adapter. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TapeDebuggingTest {
    private final Path folder;
    private final Path script;

    TapeDebuggingTest(@TempDir Path folder) throws IOException {
        this.folder = folder.toRealPath();
        script = this.folder.resolve("main.eigs");
    }

    private String record(String source) throws IOException {
        Files.writeString(script, source);
        return Scripts.runIn(folder, List.of("--trace", "run.tape", "main.eigs"), Scripts.COMPILED, "")
                .stdout();
    }

    private Editor open(Object... launch) throws IOException {
        Editor editor = Editor.in(folder, Map.of());
        editor.ask("launch", launch);
        editor.ask("configurationDone");
        editor.stop("entry");
        return editor;
    }

    @Test
    void everyVerdictIsWhatTheProgramWouldHaveHeard() throws IOException {
        List<String> heard = record("""
                x is 1000
                print of (report_value of x)
                for k in range of 70:
                    if k < 35:
                        x is x / 2
                    elif k < 50:
                        x is (1 - x) * 1.1
                    else:
                        x is x + k
                    print of (report_value of x)
                0
                """).lines().toList();
        assertTrue(heard.containsAll(List.of("improving", "converged", "oscillating", "diverging")), heard::toString);
        try (Editor editor = open("tape", "run.tape")) {
            editor.setBreakpoints(script, "11");
            editor.move("continue", "breakpoint");
            List<String> shown = editor.values(editor.ask("evaluate", "expression", "x")).values().stream()
                    .map(value -> value.replaceAll(".*\\[|]", ""))
                    .toList();
            assertEquals(heard, shown);

            editor.setBreakpoints(script, "10 if converged of x");
            editor.move("reverseContinue", "breakpoint");
            assertEquals(heard.lastIndexOf("converged") + 1 + "", editor.evaluate("when is x"));
        }
    }

    @Test
    void eachVariableBelongsToItsOwnCallOrFile() throws IOException {
        Path module = Files.writeString(folder.resolve("tally.eigs"), """
                calls is 0
                define add(k):
                    calls += 1
                    return k + 1
                """);
        record("""
                import tally
                calls is "main's"
                total is 0
                define walk(k):
                    print of k
                    total is tally.add of total
                    if k > 0:
                        walk of (k - 1)
                walk of 1
                print of total
                """);
        try (Editor editor = open("tape", "run.tape")) {
            List<JsonObject> placed = editor.setBreakpoints(module, "4", "9");
            assertEquals("true false", text(placed.get(0), "verified") + " " + text(placed.get(1), "verified"));
            editor.move("continue", "breakpoint");
            assertEquals(List.of("add:4", "walk:6", "walk:8", "<module>:9"), editor.move("continue", "breakpoint"));
            assertEquals(module.toString(), text(editor.frames(1).getFirst().getAsJsonObject("source"), "path"));
            assertEquals("2", editor.evaluate("calls + 0"));
            assertEquals("\"main's\"", editor.evaluate(editor.frame(1), "calls"));
            assertEquals(Map.of("k", "1  [equilibrium]"), editor.locals(editor.frame(2)));

            assertEquals("walk:6", editor.move("stepOut", "step").getFirst());
            assertEquals(List.of("<module>:10"), editor.move("stepOut", "step"));
            assertEquals("2", editor.evaluate("total + 0"));
            assertEquals("walk:7", editor.move("stepBack", "step").getFirst());
            assertEquals("a tape cannot be changed", editor.refusal("evaluate", "expression", "total is 9"));
            assertEquals(
                    "the tape has only a summary of 'tally'", editor.refusal("evaluate", "expression", "len of tally"));
        }
    }

    @Test
    void aBlocksVariableHidesAnOuterOneOnlyWhileItsBlockRuns() throws IOException {
        String printed = record("""
        i is 50
        define show():
            print of i
        for i in [1, 2]:
            for i in [7, 8]:
                print of i
                break
            print of i
            show of null
        print of i
        i is len of [i for i in [4, 5, 6]]
        print of i
        try:
            for i in [9]:
                throw of 11
        catch i:
            print of i
        print of i
        """);
        try (Editor editor = open("tape", "run.tape")) {
            editor.setBreakpoints(script, "3", "6", "8", "10", "12", "17", "18");
            for (String value : printed.lines().toList()) {
                String place = editor.move("continue", "breakpoint").getFirst();
                assertEquals(value, editor.evaluate("i + 0"), place);
            }
        }
        assertEquals("7 1 50 7 2 50 50 3 11 3", String.join(" ", printed.lines().toList()));
    }

    @Test
    void filesAreFoundBesideAScriptThatHasMoved() throws IOException {
        Path moved = Files.createDirectory(folder.resolve("moved"));
        Path module =
                Files.copy(Files.writeString(folder.resolve("part.eigs"), "x is 1\n"), moved.resolve("part.eigs"));
        record("import part\n");
        Files.copy(script, moved.resolve("main.eigs"));
        try (Editor editor = open("tape", "run.tape", "source", "moved/main.eigs")) {
            editor.setBreakpoints(module, "1");
            assertEquals(List.of("<module>:1", "<module>:1"), editor.move("continue", "breakpoint"));
        }
    }

    @Test
    void aTapeOfTheFirstFormatOpens() throws IOException {
        Files.writeString(folder.resolve("old.tape"), """
                V 2 0.40.0
                L 3
                S <module> 0 1
                A x=1
                L 4
                L 2
                S f 1 2
                A x=5
                L 4
                S <module> 0 1
                A y=5
                """);
        try (Editor editor = open("tape", "old.tape")) {
            editor.setBreakpoints(script, "2");
            assertEquals(List.of("f:2", "<module>:4"), editor.move("continue", "breakpoint"));
            assertEquals("5  [equilibrium]", editor.evaluate("x"));
            editor.move("continue", "step");
            assertEquals("6", editor.evaluate("x + y"));
        }
    }

    @Test
    void aDamagedOrForeignTapeIsRefused() throws IOException {
        Files.writeString(folder.resolve("foreign.tape"), "V 3 9.9.9\nL 1\n");
        Files.writeString(folder.resolve("damaged.tape"), "V 3 0.40.0\nF main\n");
        try (Editor editor = Editor.in(folder, Map.of())) {
            assertTrue(editor.refusal("launch", "tape", "foreign.tape").contains("refusing to step"));
            assertTrue(editor.refusal("launch", "tape", "damaged.tape").contains("line 2"));
        }
    }
}
