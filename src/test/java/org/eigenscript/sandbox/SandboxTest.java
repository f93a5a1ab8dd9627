package org.eigenscript.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.Heap;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.SandboxLimits;
import org.eigenscript.vm.runtime.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Source text in a sandbox, with machine code on. */
class SandboxTest {
    private record Outcome(String output, long leakedBytes, long interpreted, long peakBytes) {}

    private static Outcome run(BuiltinLibrary library, String source, Consumer<SandboxLimits> setUp) {
        return assertTimeoutPreemptively(Scripts.PATIENCE, () -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Map<String, String> env = Map.of("EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1", "EIGS_MAX_HEAP", "16m");
            SystemHost host = new SystemHost(env, Path.of("."), InputStream.nullInputStream(), out, out);
            try (Vm vm = VmFactory.create(host, Options.of(host), library, List.of(), Jit::new)) {
                setUp.accept(vm.sandboxLimits());
                MainScript.run(vm, Source.of("guest.eigs", source));
                host.console().flush();
                String interpreted = vm.statistics().replaceAll(".*\"interpreted_instructions\": (\\d+).*", "$1");
                return new Outcome(
                        Bytes.decode(out.toByteArray()),
                        vm.tearDown().totalBytes(),
                        Long.parseLong(interpreted),
                        vm.space().pool.peakBytes());
            }
        });
    }

    private static Outcome run(String source, Consumer<SandboxLimits> setUp) {
        return run(new Sandbox(new BuiltinTable()), source, setUp);
    }

    private static void assertEnds(String message, Outcome outcome) {
        assertTrue(outcome.output().lines().findFirst().orElse("").endsWith(message), outcome.output());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exit of 0",
                "eval of \"1\"",
                "load_file of \"lib/math.eigs\"",
                "import math",
                "sort_by of [[1, 2], random]",
                "spawn of ((x) => x)",
                "dispatch of [[exit], 0, []]"
            })
    void deniesWhatIsNotPure(String source) {
        Outcome outcome = run(source, _ -> {});
        assertEnds("blocked in sandbox", outcome);
        assertEquals(0, outcome.leakedBytes());
    }

    @Test
    void allowsExactlyWhatTheEmbedderNames() {
        BuiltinLibrary table = new BuiltinTable();
        BuiltinLibrary library =
                new Sandbox(table, id -> List.of("print", "eval").contains(table.name(id)));
        assertEquals(
                "3\n", run(library, "print of (eval of \"1 + 2\")", _ -> {}).output());
        assertEnds("blocked in sandbox", run(library, "len of \"\"", _ -> {}));
        assertEnds("blocked in sandbox", run(library, "for i in range of 3:\n    print of i", _ -> {}));
        String hot =
                "n is 0\nloop while n < 99:\n    n += 1\n    try:\n        print of (len of [])\n    catch e:\n        0";
        assertEquals("", run(library, hot, _ -> {}).output());
        assertEnds("(9 iterations)", run(library, "eval of \"loop while 1:\\n    0\"", c -> c.allow(9, 9)));
    }

    @Test
    void theLoopBudgetIsExactInMachineCode() {
        String source = "t is 0\nfor i in range of 1000:\n    for j in range of 999:\n        t += 1\nprint of t";
        Outcome enough = run(source, c -> c.allow(1_000_000, 0));
        assertEquals("999000\n", enough.output());
        assertTrue(enough.interpreted() < 100_000, enough.toString());
        assertEnds("sandbox loop budget exceeded (999999 iterations)", run(source, c -> c.allow(999_999, 0)));
    }

    @Test
    void payingForACallLeavesNothingInItsVariables() {
        String source = "define f(n) as:\n    if n:\n        x is 1\n    return x\nprint of (f of 0)";
        assertEquals("null\n", run(source, c -> c.allow(9, 9)).output());
    }

    @Test
    void noHandlerOutlivesABudget() {
        String source = """
                define f() as:
                    try:
                        f of 0
                    catch e:
                        print of "caught"
                    f of 0
                f of 0
                """;
        Outcome outcome = run(source, c -> c.allow(0, 1000));
        assertEnds("sandbox call budget exceeded (1000 calls)", outcome);
        assertEquals(0, outcome.leakedBytes());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zeros of 1e9",
                "s is \"x\"\nloop while 1:\n    s is s + s",
                "xs is []\nloop while 1:\n    try:\n        xs is [xs, 1]\n    catch e:\n        0",
                "s is \"ab \"\nfor i in range of 20:\n    s is s + s\nscan_tokens of s"
            })
    void memoryIsCapped(String source) {
        assertEnds("sandbox memory budget exceeded", run(source, _ -> {}));
    }

    @Test
    void memoryIsCappedOnTheWayOutOfARecursion() {
        String source = """
                define f(n) as:
                    if n == 0:
                        return 0
                    return [f of (n - 1)%s]
                for i in range of 9:
                    f of 3
                f of 9000
                print of "survived"
                """.formatted(", [n, n, n, n, n, n, n]".repeat(100));
        Outcome outcome = run(source, _ -> {});
        assertEnds("sandbox memory budget exceeded", outcome);
        assertTrue(outcome.peakBytes() < 40 << 20, outcome.toString());
    }

    @Test
    void aStopThatComesAfterTheEndWritesNothing() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SystemHost host = new SystemHost(Map.of(), Path.of("."), InputStream.nullInputStream(), out, out);
        Heap heap;
        try (Vm vm = VmFactory.create(host, Options.of(host), new Sandbox(new BuiltinTable()), List.of(), Jit::new)) {
            heap = vm.mainThread().heap();
            assertTrue(heap.requestSafepoint());
        }
        assertFalse(heap.requestSafepoint());
    }

    /** Left alone, each of these would run for many minutes at the least. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "loop while 1:\n    try:\n        0\n    catch e:\n        0",
                "d is [1]\nfor i in range of 60:\n    d is [d, d]\nsum of d",
                "regex_find of [long, \"a|a*b\"]",
                "regex_find of [long, \"(a)\\\\1|a*b\"]",
                "(fill of [500000, long]) == (fill of [500000, long[0:]])",
                "list_contains of [fill of [1000000, long + \"a\"], long + \"b\"]",
                "sort of (concat of [fill of [200000, long], fill of [200000, long[0:]]])",
                "xs is fill of [500000, long]\nprint of (report of xs)",
                "m is fill of [500000, zeros of 500000]\nsgd_update of [m, m, 1]",
                "nearest_in_range_all of [fill of [700000, {\"px\": 1, \"py\": 1}], 0, 9, 9]"
            })
    void aStopEndsAnyWork(String source) {
        String prelude = "long is \"a\"\nfor i in range of 21:\n    long is long + long\n";
        assertEnds(
                "time is up",
                run(
                        prelude + source,
                        c -> CompletableFuture.delayedExecutor(250, TimeUnit.MILLISECONDS)
                                .execute(() -> c.stop("time is up"))));
    }
}
