package org.eigenscript.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the script of unsynchronised threads many times, since each run interleaves them differently. */
class RaceTest {
    private static final Path SCRIPT = Path.of("tests/eigs/threads/races_never_corrupt_the_heap.eigs");

    private static final List<Map<String, String>> MODES =
            List.of(Scripts.INTERPRETED, Scripts.COMPILED, Map.of("EIGS_HEAP_CHECK", "1"));

    static IntStream runs() {
        return IntStream.range(0, Integer.getInteger("races", 200));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void racesLoseUpdatesAndNothingElse(int run) {
        assertEquals(
                new Scripts.Result(0, "0\n[0, 0, 0]\n", ""), Scripts.runFile(SCRIPT, MODES.get(run % MODES.size())));
    }
}
