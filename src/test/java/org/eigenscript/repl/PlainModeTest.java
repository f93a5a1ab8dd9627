package org.eigenscript.repl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.syntax.tree.PredicateWord;
import org.eigenscript.syntax.tree.Question;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.tools.catalog.Keywords;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pipes entries and commands into the REPL. */
class PlainModeTest {
    private static final String BANNER = "EigenScript 0.40.0\nType 'exit' or Ctrl-D to quit.\n\n";

    @TempDir
    Path folder;

    private Result pipe(String input, String... arguments) {
        Map<String, String> environment = new HashMap<>(Scripts.COMPILED);
        environment.put("HOME", folder.toString());
        return Scripts.runIn(folder, List.of(arguments), environment, input);
    }

    /** The output without banner and prompts, of input that gives no error. */
    private String shown(String input, String... arguments) {
        Result result = pipe(input, arguments);
        assertEquals("", result.stderr());
        assertEquals(0, result.exitCode());
        return bare(result);
    }

    private static String bare(Result result) {
        return result.stdout()
                .replace(BANNER, "")
                .replace(Frontend.PROMPT, "")
                .replace(Frontend.CONTINUATION, "")
                .stripTrailing();
    }

    @Test
    void promptsAndEchoes() {
        assertEquals(
                new Result(
                        0, BANNER + "eigs> => 3\neigs> => hi\neigs> eigs> eigs> ...   ...   => [\"a\"]\neigs> \n", ""),
                pipe("x is 3\n\"hi\"\nnull\n\nif x:\n    [\"a\"]\n\n"));
        assertFalse(Files.exists(folder.resolve(".eigenscript_history")));
    }

    @Test
    void aTryMayEndInAFinally() {
        assertEquals("done\n=> 1\n=> 03", shown("""
                try:
                    1
                finally:
                    print of "done"

                f"{7 // 2 if "a" in "ab" else 0:02}"
                """));
    }

    @Test
    void theParserDecidesWhereAnEntryEnds() {
        assertEquals("=> no\n=> value\n=> {\"a\": [1, 2]}\n=> two\n\nlines\n1\n=> 2", shown("""
                if 0:
                    "yes"
                else:
                    "no"

                try:
                    1 / 0
                catch e:
                    e.kind

                {
                    "a": [1,

                    2]
                }
                "two

                lines"
                if 1:
                    print of 1
                2
                """));
    }

    @Test
    void aBlockThatIsOpenAtTheEndRuns() {
        assertEquals("1\n2", shown("for i in [1, 2]:\r\n    print of i"));
        assertTrue(pipe("[1,").stderr().startsWith("Parse error"));
    }

    @Test
    void aFaultyBlockGivesOneErrorAndNoneOfItRuns() {
        for (String block : List.of(
                "if 1 +:\n    print of 1\n",
                "if 1:\n    1 +\n    print of 1\n",
                "if 1:\n    $\n    print of 1\n",
                "try:\n    print of 1\n")) {
            Result result = pipe(block + "\n5\n");
            assertEquals("=> 5", bare(result), block);
            assertEquals(
                    1,
                    result.stderr()
                            .lines()
                            .filter(line -> line.contains(" error line "))
                            .count(),
                    block);
        }
    }

    @Test
    void errorsGoToStderrAndKeepTheVariables() {
        Result result = pipe("x is [1]\nx[4]\nthrow of [x]\ndefine f() as:\n    return f of 1\n\nf of 1\nx\n");
        assertEquals("=> [1]\n=> <fn f>\n=> [1]", bare(result));
        assertTrue(result.stderr().startsWith("Error line 1: index 4 out of range"), result.stderr());
        assertEquals(0, result.exitCode());
    }

    @Test
    void waysToLeave() {
        assertEquals("", shown("  exit \n1\n"));
        assertEquals("", shown("quit\n1\n"));
        assertEquals(new Result(3, BANNER + "eigs> ", ""), pipe("exit of 3\n1\n"));
    }

    @Test
    void laterEntriesSeeEarlierSteps() {
        assertEquals("=> 1\n=> 2\n=> 1\n=> 2\n=> converged", shown("""
                x is 1
                x is 2
                prev of x
                when is x
                for i in range of 40:
                    x is (x + 2 / x) / 2

                report of x
                """));
    }

    @Test
    void aScriptHandsOverItsVariablesTasksAndFolder() throws Exception {
        Files.createDirectory(folder.resolve("app"));
        Files.writeString(folder.resolve("app/near.eigs"), "answer is 42\n");
        Files.writeString(folder.resolve("app/main.eigs"), "x is 1\nx is 2\nt is task_spawn of (() => 7)\n");
        assertEquals(
                "=> 1\n=> 7\n=> {\"answer\": 42}",
                shown("prev of x\ntask_join of t\nimport near\n", "-i", "app/main.eigs"));
    }

    @Test
    void loadTimeAndVars() throws Exception {
        Files.writeString(folder.resolve("my file.eigs"), "xs is range of 1000\nname is \"a\"\n");
        List<String> lines = shown(":vars\n:load ~/my file.eigs\n:vars\n:time if 1:\n    len of xs\n\n")
                .lines()
                .toList();
        assertEquals("no variables yet", lines.get(0));
        assertTrue(lines.get(1).matches("xs    list  \\[0, 1, .*\\.\\.\\. \\(1000 items\\)"), lines.get(1));
        assertEquals(List.of("name  str   \"a\"", "=> 1000"), lines.subList(2, 4));
        assertTrue(lines.get(4).matches("took [0-9.]+ m?s"), lines.get(4));
    }

    @Test
    void helpKnowsEveryKindOfName() {
        assertTrue(shown(":help\n").contains(":plot CODE"));
        assertTrue(shown(":help append\n").startsWith("append of [list, item]\n    Adds"));
        assertTrue(shown(":help stats\n").startsWith("import stats\n"));
        assertTrue(shown(":help stats.mean\n").startsWith("stats.mean of "));
        assertTrue(shown(":help catch\n").contains("\n    try:\n"));
        assertTrue(shown("f is (a, b) => a\n:help f\n").endsWith("f of [a, b]"));
    }

    @Test
    void everyKeywordHasAnExampleThatParses() {
        Stream.<Enum<?>>concat(
                        Stream.of(TokenKind.values()).filter(TokenKind::isKeyword),
                        Stream.concat(Stream.of(Question.values()), Stream.of(PredicateWord.values())))
                .forEach(word -> assertNotNull(Keywords.form(word.name().toLowerCase(Locale.ROOT)), word.name()));
        for (String word : Keywords.all()) {
            assertFalse(
                    Parser.parse(Source.of(word, Keywords.form(word).example())).isEmpty());
        }
    }

    @Test
    void bytecodeAndHeap() {
        assertTrue(shown("d is {\"f\": (a) => a + 1}\n:bytecode d.f\n").contains("ADD"));
        String report = shown("d is {\"big\": buffer of 100000}\n:heap\n");
        assertTrue(report.contains("d.big (buffer)"), report);
    }

    /** What a call of the plot module shows. */
    private String drawn(String call) {
        return shown("if true:\n    import plot\n    " + call + "\n\n");
    }

    @Test
    void plotDrawsTheRecentValues() {
        assertEquals(
                drawn("plot.trajectory of [[0, 1, 2, 3], [0, 4, 8, 1], {\"height\": 15}]")
                        + "\nx: moving (4 values, latest 1)",
                shown("for v in [0, 4, 8, 1]:\n    x is v\n\n:plot x\n"));
        assertTrue(
                shown("for v in [-1e308, 1e308, 0]:\n    x is v\n\n:plot x\n").contains("-1e308 "));
        String settled = shown("for v in range of 50:\n    x is 1\n\n:plot x\n");
        assertTrue(settled.endsWith("x: converged (last 16 of 50 values, latest 1)"));
        // The oldest of the 16 would pass for the start of a run, which is called stable.
        assertEquals(-1, settled.indexOf("stable"), settled);
        assertTrue(shown("s is \"a\"\n:plot s\n").endsWith("(no observed numbers to draw)"));
    }

    @Test
    void plotDrawsAnyData() {
        String line = drawn("plot.line of [[0, 1, 4], {\"height\": 14}]");
        assertEquals(line, shown(":plot [i * i for i in range of 3]\n"));
        assertTrue(shown("xs is [0, 1, 4]\n:plot xs\n").endsWith(line));
        assertEquals(
                drawn("plot.heatmap of [[[1, 2, 3], [4, 5, 6]], {\"height\": 14}]"),
                shown(":plot [[1, 2, 3], [4, 5, 6]]\n"));
        assertTrue(pipe(":plot nowhere\n").stderr().contains("undefined variable 'nowhere'"));
    }

    @Test
    void badCommandsSayWhatIsWrong() {
        assertEquals(
                """
                Error: unknown command ':nope' (try :help)
                Error: usage: :plot CODE
                Error: usage: :vars
                Error: :plot needs a variable, or code that gives a list, a buffer or a dict (got num)
                Error: 'len' is no script function (got builtin)
                Error: no help for 'y..z'
                Error: cannot read file 'missing'
                """,
                pipe(":nope\n:plot\n:vars x\n:plot 1 + 1\n:bytecode len\n:help y..z\n:load missing\n")
                        .stderr());
    }
}
