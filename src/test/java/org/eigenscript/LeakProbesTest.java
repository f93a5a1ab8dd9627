package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each leak probe at two counts. The heap check finds what is never freed; this finds what is freed only at exit.
 */
class LeakProbesTest {
    private static final Pattern PEAK = Pattern.compile("\"heap_peak_bytes\": (\\d+)");

    /** Enough passes for the collector to have reached its steady state. */
    private static final int FEW = 20_000;

    private static final int MANY = 5 * FEW;

    /** Less than the extra passes would add if each kept 16 bytes. */
    private static final long SLACK_BYTES = 1 << 20;

    static List<Path> probes() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("tests/eigs/leaks"))) {
            return files.filter(file -> file.toString().endsWith(".eigs"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("probes")
    void peakStaysFlat(Path probe) {
        long few = peak(probe, FEW);
        long many = peak(probe, MANY);
        assertTrue(many <= few + SLACK_BYTES, probe + ": the peak grew from " + few + " to " + many + " bytes");
    }

    private static long peak(Path probe, int count) {
        Result result = Scripts.runFile(probe, Map.of("EIGS_STATS", "1"), List.of(Integer.toString(count)));
        assertEquals(0, result.exitCode(), probe + ": " + result.stderr());
        Matcher peak = PEAK.matcher(result.stderr());
        assertTrue(peak.find(), result.stderr());
        return Long.parseLong(peak.group(1));
    }
}
