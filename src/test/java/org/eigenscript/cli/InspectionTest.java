package org.eigenscript.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.syntax.Language;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The flags and the switch that help to look into a program or repeat its run. */
class InspectionTest {
    private static final String DRAW = "print of [random of null, random_int of [1, 1e9]]";

    private final Path folder;

    InspectionTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Result run(String... words) {
        return Scripts.runIn(folder, List.of(words), Map.of(), "");
    }

    private Result seeded(String seed) {
        return Scripts.runIn(folder, List.of("-e", DRAW), Map.of("EIGS_SEED_RANDOM", seed), "");
    }

    @Test
    void theSeedSwitchDoesWhatTheBuiltinDoes() {
        for (String seed : List.of("0", "42", "-7", "5000000000")) {
            assertEquals(run("-e", "seed_random of (" + seed + ")\n" + DRAW), seeded(seed));
        }
        assertNotEquals(seeded(""), seeded(""));
        assertEquals(
                new Result(2, "", "Error: EIGS_SEED_RANDOM must be an integer of at most 64 bits (got '1.5')\n"),
                seeded("1.5"));
    }

    @Test
    void buildInfoHasALineForEachFact() {
        Result result = run("--build-info");
        assertTrue(result.stdout().startsWith("version: " + Language.VERSION + "\n"), result.stdout());
        assertEquals(
                List.of("version", "release", "extensions", "jit", "platform", "java"),
                result.stdout()
                        .lines()
                        .map(line -> line.substring(0, line.indexOf(": ")))
                        .toList());
        assertEquals(2, run("--build-info", "more").exitCode());
    }

    @Test
    void tokensAreListedWithoutRunningAnything() throws IOException {
        Files.writeString(folder.resolve("a.eigs"), "x is 1.50 # note\nx += \"a\\n\"\n");
        assertEquals(new Result(0, """
                IDENTIFIER\t"x"\t1
                IS\t"is"\t1
                NUMBER\t"1.50"\t1
                NEWLINE\t""\t1
                IDENTIFIER\t"x"\t2
                COMPOUND_ASSIGN\t"+="\t2
                STRING\t"a\\u000a"\t2
                NEWLINE\t""\t2
                END\t""\t3
                """, ""), run("--dump-tokens", "a.eigs"));
    }

    @Test
    void tokensNeedAFileThatSplits() throws IOException {
        Files.writeString(folder.resolve("open.eigs"), "x is \"open");
        assertEquals(1, run("--dump-tokens", "open.eigs").exitCode());
        assertEquals(
                new Result(1, "", "Error: cannot read file 'absent': No such file or directory\n"),
                run("--dump-tokens", "absent"));
        assertEquals(2, run("--dump-tokens").exitCode());
    }
}
