package org.eigenscript.vm.diagnostics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeapReportTest {
    @TempDir
    Path folder;

    private Scripts.Result report(String source, Map<String, String> env) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), source);
        return Scripts.runIn(folder, List.of("--heap-report", "script.eigs"), env, "");
    }

    private static List<String> retainers(Scripts.Result result) {
        return result.stderr()
                .lines()
                .dropWhile(line -> !line.equals("Largest retainers:"))
                .skip(1)
                .map(line -> line.strip().replaceFirst("\\d+ +", ""))
                .toList();
    }

    @Test
    void atExitItNamesTheLargestRetainersByTheirPaths() throws IOException {
        Scripts.Result result = report("""
                cache is {}
                cache["us" + "ers"] is [{"id": k, "history": []} for k in range of 500]
                cache.users[412].history is [buffer of 20000 for k in range of 20]
                print of "done"
                """, Scripts.COMPILED);
        assertEquals("done\n", result.stdout());
        assertEquals(0, result.exitCode());
        assertTrue(
                result.stderr().lines().toList().get(1).strip().matches("3200\\d{3} +buffer \\(20\\)"),
                result.stderr());
        assertEquals(
                List.of("cache (dict)", "cache[\"users\"][412].history (list)"),
                retainers(result).subList(0, 2));
    }

    @Test
    void onRunningOutOfMemoryItNamesTheVariablesOfTheRunningCalls() throws IOException {
        Scripts.Result result =
                report("""
                define hoard() as:
                    local pile is []
                    loop while 1:
                        append of [pile, buffer of 1000]
                hoard of null
                """, Map.of("EIGS_MAX_HEAP", "16m", "EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1"));
        assertEquals(1, result.exitCode());
        assertEquals("<in hoard>.pile (list)", retainers(result).getFirst());
        assertEquals(
                1,
                result.stderr()
                        .lines()
                        .filter(line -> line.startsWith("Heap report:"))
                        .count());
        assertTrue(result.stderr().contains("Error line 4: out of memory"), result.stderr());
    }
}
