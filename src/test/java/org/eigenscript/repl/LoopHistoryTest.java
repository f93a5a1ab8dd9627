package org.eigenscript.repl;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;

/** What a session knows of a loop that ran before any query was typed. */
class LoopHistoryTest {
    private static Scripts.Result session(String input) {
        return Scripts.runIn(Path.of("."), List.of(), Scripts.COMPILED, input);
    }

    private static final String LOOP = "x is 0\nloop while x < 5000:\n    x += 1\n\n";

    @Test
    void thePreviousNumberIsKnown() {
        assertTrue(session(LOOP + "print of (prev of x)\n").stdout().contains("4999\n"));
    }

    @Test
    void aQuestionAboutALineRaises() {
        assertTrue(session(LOOP + "print of (when is x at 9)\n").stderr().contains("were not recorded"));
    }

    @Test
    void thePreviousValueIsNotGuessedOnceANamesakeHasBeenAssigned() {
        String other = "define f() as:\n    local x is \"a\"\n    x is \"b\"\n    eval of \"1\"\n\nf of []\n";
        assertTrue(session(LOOP + other + "print of (prev of x)\n").stderr().contains("were not recorded"));
    }
}
