package org.eigenscript.builtins.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The builtins whose tests need standard input, or control characters in the output. */
class ConsoleBuiltinsTest {
    @TempDir
    Path folder;

    /** Standard output, with a caret for each escape character. */
    private String run(String source, String stdin) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), source);
        Scripts.Result result = Scripts.runIn(folder, List.of("script.eigs"), Scripts.INTERPRETED, stdin);
        assertEquals(0, result.exitCode(), result.stderr());
        return result.stdout().replace('\033', '^');
    }

    @Test
    void linesLoseEitherEndingAndStopAtNull() throws IOException {
        assertEquals(
                "[\"a\", \"\", \"b\", null]\n", run("print of ([read_line of null for i in range of 4])", "a\r\n\nb"));
    }

    @Test
    void keysComeOneAtATime() throws IOException {
        assertEquals(
                "[\"a\", \"up\", \"left\", \"\u00c3\u00a9\", \"\\u001b\", \"\"]\n",
                run("print of ([raw_key of null for i in range of 6])", "a\033[A\033[D\u00c3\u00a9\033"));
    }

    @Test
    void theFirstPipeNumbersAreTheScriptsOwnStreams() throws IOException {
        assertEquals(
                "ab|cd", run("proc_write of [1, (proc_read_line of 0) + \"|\" + (proc_read of [0, 2])]", "ab\ncdef"));
    }

    @Test
    void textIsPlacedAndColoured() throws IOException {
        assertEquals("^[2J^[H^[?25l^[2;5H^[31mab^[1;1Hc^[?25h^[0m\n", run("""
                        screen_clear of null
                        screen_put of [2, 5, "ab", 31]
                        screen_put of [1, 1, "c"]
                        screen_end of null
                        """, ""));
    }

    @Test
    void theWorldIsDrawnAroundItsCentre() throws IOException {
        assertEquals(
                "^[H^[32mw^[0m @  \n^[0m",
                run(
                        "screen_render of [[[0, 0, \"@\", 0], [9, 0, \"w\", 32], [4, 0, \"x\", 0]], 5, 1, 0, 0, 10, 10]",
                        ""));
    }
}
