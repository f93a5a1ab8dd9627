package org.eigenscript.tools.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eigenscript.testing.OwnJvm;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What needs a process of its own: signals, and the adapter on real standard streams. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OwnProcessTest {
    private final Path folder;
    private final List<Process> started = new ArrayList<>();

    OwnProcessTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("main.eigs"), """
                level is 2
                names is ["a"]
                define train(limit):
                    steps is 0
                    loop while limit > 0:
                        steps += 1
                        level is 2
                        if steps == 5000:
                            write_text of ["/dev/stdout", (report of level) + "\\n"]
                            flush of null
                train of 7
                """);
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = OwnJvm.command(List.of(OwnJvm.QUICK), arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(Map.of("EIGS_CACHE_OFF", "1", "EIGS_JIT_EAGER", "1"));
        started.add(builder.start());
        return started.getLast();
    }

    @AfterEach
    void endProcesses() {
        started.forEach(Process::destroyForcibly);
    }

    /** Signals a program twice, and returns the rows of its second dump: the first has left it running. */
    private static Stream<String> dump(Process process) throws IOException, InterruptedException {
        assertEquals("converged", process.inputReader(StandardCharsets.UTF_8).readLine());
        BufferedReader errors = process.errorReader(StandardCharsets.UTF_8);
        List<String> lines = List.of();
        for (int turn = 0; turn < 2; turn++) {
            assertEquals(
                    0,
                    new ProcessBuilder("sh", "-c", "kill -USR1 " + process.pid())
                            .start()
                            .waitFor());
            lines = errors.lines().takeWhile(line -> !line.equals("# end dump")).toList();
        }
        return lines.stream().filter(line -> !line.startsWith("# ") || line.startsWith("# scope"));
    }

    @Test
    void theSignalShowsWhatTheProgramRecords() throws IOException, InterruptedException {
        assertLinesMatch(
                Stream.of(
                        "# scope=module",
                        "level \\| 2 \\| when=\\d{4,} \\| entropy=0.918296 \\| dH=0 \\| converged",
                        "names | <list:1> | when=- | entropy=- | dH=- | unobserved",
                        "train | <fn train> | when=- | entropy=- | dH=- | unobserved",
                        "# scope=frame",
                        "limit | 7 | when=- | entropy=- | dH=- | unobserved",
                        "steps \\| \\d{4,} \\| when=- \\| entropy=- \\| dH=- \\| unobserved"),
                dump(start("main.eigs")));
    }

    @Test
    void withObserveItShowsEveryTrajectory() throws IOException, InterruptedException {
        assertLinesMatch(
                Stream.of(
                        ">> the globals >>",
                        "limit | 7 | when=1 | entropy=- | dH=- | unobserved",
                        "steps \\| \\d{4,} \\| when=\\d{4,} \\| entropy=\\S+ \\| dH=\\S+ \\| diverging"),
                dump(start("--observe", "main.eigs")));
    }

    @Test
    void theProgramCannotWriteIntoTheProtocolAndEndsWithTheAdapter() throws IOException, InterruptedException {
        Process process = start("--dap");
        try (Editor editor = new Editor(process.getInputStream(), process.getOutputStream())) {
            editor.ask("initialize");
            editor.ask("launch", "program", "main.eigs");
            editor.ask("configurationDone");
            editor.awaitOutput("converged\n");
            editor.write("[");
        }
        assertEquals(
                List.of(), process.errorReader(StandardCharsets.UTF_8).lines().toList());
        assertEquals(0, process.waitFor());
    }
}
