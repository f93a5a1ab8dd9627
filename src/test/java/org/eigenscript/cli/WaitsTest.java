package org.eigenscript.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.IdlePipe;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that waits for the world outside holds up no other, and the time limit ends its wait. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitsTest {
    private static final String TIMED_OUT = "Error: the time limit of 0.3 s has passed\n";

    @TempDir
    Path folder;

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    private Host host(InputStream in, OutputStream out, OutputStream err) {
        return new SystemHost(Scripts.COMPILED, folder, in, out, err);
    }

    private FutureTask<Integer> start(Host host, String script, String... flags) throws IOException {
        Files.writeString(folder.resolve("test_it.eigs"), script + "\n");
        List<String> commandLine = new ArrayList<>(List.of(flags));
        commandLine.add("test_it.eigs");
        FutureTask<Integer> run = new FutureTask<>(() -> Main.run(host, commandLine));
        Thread.ofPlatform().daemon().start(run);
        return run;
    }

    /** Either side of its pause must work; it makes the worker's wait come first as a rule. */
    private static String collectingBeside(String work) {
        return "import gc\ndefine work() as:\n    " + work.replace("\n", "\n    ")
                + "\nspawn of work\nusleep of 300000\ngc.collect of null\nmkdir of \"collected\"";
    }

    private void awaitCollection() throws InterruptedException {
        while (!Files.exists(folder.resolve("collected"))) {
            Thread.sleep(10);
        }
    }

    @Test
    void othersCollectWhileOnePrintsIntoAFullPipe() throws Exception {
        try (IdlePipe pipe = IdlePipe.empty()) {
            FutureTask<Integer> run = start(
                    host(InputStream.nullInputStream(), pipe.writeEnd(), screen),
                    collectingBeside(
                            "for i in range of 40000:\n    print of f\"line {i} of a log that nobody reads yet\""));
            awaitCollection();
            FutureTask<String> log = pipe.drain();
            assertEquals(0, run.get(), screen::toString);
            pipe.writeEnd().close();
            List<String> lines = log.get().lines().toList();
            assertEquals(40_000, lines.size());
            for (int i = 0; i < lines.size(); i++) {
                assertEquals("line " + i + " of a log that nobody reads yet", lines.get(i));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "write of 1\nflush of null",
                "screen_clear of null",
                "[0][1]",
                "task_join of (task_spawn of (() => [0][1]))",
                "eval of \"(\"",
                "set_observer_thresholds of [0.1, 0.2, 0.3]",
                "print of 1\nexec_capture of ([\"true\"])"
            })
    void othersCollectWhileOneWaitsForTheConsole(String work) throws Exception {
        try (IdlePipe pipe = IdlePipe.full()) {
            FutureTask<Integer> run = start(
                    host(InputStream.nullInputStream(), pipe.writeEnd(), pipe.writeEnd()), collectingBeside(work));
            awaitCollection();
            FutureTask<String> text = pipe.drain();
            assertTrue(run.get() <= 1);
            pipe.writeEnd().close();
            assertTrue(text.get().length() > 0);
        }
    }

    @Test
    void theLogOfTheJitHoldsUpNobody() throws Exception {
        try (IdlePipe pipe = IdlePipe.full()) {
            FutureTask<Integer> run = start(
                    host(InputStream.nullInputStream(), screen, pipe.writeEnd()),
                    collectingBeside("n is 0\nfor i in range of 5000:\n    n += i"),
                    "--jit-log");
            awaitCollection();
            FutureTask<String> log = pipe.drain();
            assertEquals(0, run.get());
            pipe.writeEnd().close();
            assertTrue(log.get().contains("[jit] compiled"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file_exists of \"slow\"",
                "is_dir of \"slow\"",
                "ls of \"slow\"",
                "mkdir of \"slow\"",
                "rm of \"slow\"",
                "remove_file of \"slow\"",
                "rename of [\"slow\", \"x\"]",
                "chdir of \"slow\"",
                "read_text of \"slow\"",
                "read_bytes_buf of \"slow\"",
                "exec_capture of ([\"slow-program\"])",
                "proc_spawn of ([\"slow-program\"])",
                "load_file of (\"slo\" + \"w\")"
            })
    void othersCollectWhileOneWaitsForTheSystem(String work) throws Exception {
        Host real = host(InputStream.nullInputStream(), screen, screen);
        Host slow = (Host) Proxy.newProxyInstance(
                Host.class.getClassLoader(), new Class<?>[] {Host.class}, (_, method, arguments) -> {
                    if (Arrays.toString(arguments).contains("slow")) {
                        awaitCollection();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
        // No such file exists, so most of the calls fail once they have waited.
        String attempt = "try:\n    " + work + "\ncatch e:\n    assert of (e.kind == \"io\")";
        assertEquals(0, start(slow, collectingBeside(attempt)).get(), screen::toString);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "read_line of null",
                "proc_read of [0, 1]",
                "spawn of [read_line, null]\nusleep of 50000\nread_line of null",
                "proc_read_line of (proc_spawn of ([\"cat\"]))[2]",
                "proc_read of [(proc_spawn of ([\"cat\"]))[2], 1]",
                "proc_read_buf of [(proc_spawn of ([\"cat\"]))[2], 1]",
                "child is proc_spawn of ([\"cat\"])\nproc_write of [child[1], str of (range of 100000)]",
                "read_text of \"fifo\"",
                "sha256_file of \"fifo\"",
                "sha256_file of \"/dev/zero\"",
                "tensor_load of \"fifo\"",
                "write_text of [\"fifo\", \"x\"]",
                "tensor_save of [[1], \"fifo\"]",
                "read_text of \"open\"",
                "write_text of [\"open\", str of (range of 100000)]",
                "stream_open of [\"open\", 1e9]\nloop while 1:\n    stream_write of 1"
            })
    void theTimeLimitEndsAWait(String wait) throws Exception {
        IdlePipe.makeFifo(folder.resolve("fifo"));
        try (IdlePipe input = IdlePipe.empty();
                RandomAccessFile _ = IdlePipe.openFifo(folder.resolve("open"))) {
            int status = start(host(input.readEnd(), screen, screen), "print of 1\n" + wait, "--timeout", "0.3")
                    .get();
            assertEquals(124, status, screen::toString);
            assertTrue(screen.toString(UTF_8).matches("(1\n)?" + TIMED_OUT), screen::toString);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop while 1:\n    print of 1",
                "print of 1",
                "print of 1\nspawn of [flush, null]\nflush of null",
                "print of 1\n[0][1]"
            })
    void theTimeLimitEndsAWaitForAFullPipe(String script) throws Exception {
        try (IdlePipe pipe = IdlePipe.full()) {
            Host host = host(InputStream.nullInputStream(), pipe.writeEnd(), screen);
            assertEquals(124, start(host, script, "--timeout", "0.3").get());
            assertTrue(screen.toString(UTF_8).endsWith(TIMED_OUT), screen::toString);
            host = host(InputStream.nullInputStream(), pipe.writeEnd(), pipe.writeEnd());
            assertEquals(124, start(host, script, "--timeout", "0.3").get());
        }
    }

    @Test
    void theTimeLimitEndsAWaitForTheTape() throws Exception {
        try (RandomAccessFile _ = IdlePipe.openFifo(folder.resolve("tape"))) {
            Host host = host(InputStream.nullInputStream(), screen, screen);
            assertEquals(
                    124,
                    start(host, "loop while 1:\n    x is 1", "--trace", "tape", "--timeout", "0.3")
                            .get());
            assertTrue(screen.toString(UTF_8).startsWith(TIMED_OUT), screen::toString);
        }
    }

    @Test
    void theLimitOfATestEndsAWait() throws Exception {
        Host host = host(InputStream.nullInputStream(), screen, screen);
        assertEquals(
                1,
                start(host, "proc_read_line of (proc_spawn of ([\"cat\"]))[2]", "--test", "--timeout", "0.3")
                        .get());
        assertTrue(screen.toString(UTF_8).contains("(exit 124)"), screen::toString);
    }

    @Test
    void listingAFifoDoesNotOpenIt() throws Exception {
        IdlePipe.makeFifo(folder.resolve("fifo"));
        assertEquals(
                1,
                start(host(InputStream.nullInputStream(), screen, screen), "print of (ls of \"fifo\")")
                        .get());
        assertTrue(screen.toString(UTF_8).contains("ls: cannot list 'fifo': Not a directory"), screen::toString);
    }
}
