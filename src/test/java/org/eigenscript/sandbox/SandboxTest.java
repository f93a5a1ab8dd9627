package org.eigenscript.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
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
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.Builtins;
import org.eigenscript.vm.Confinement;
import org.eigenscript.vm.Options;
import org.eigenscript.vm.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Source text in a sandbox, with machine code on. */
class SandboxTest {
    private static final Consumer<Confinement> NO_BUDGETS = _ -> {};

    private record Outcome(String output, long leakedBytes, long interpreted) {}

    private static Outcome run(Builtins library, String source, Consumer<Confinement> setUp) {
        return assertTimeoutPreemptively(Scripts.PATIENCE, () -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Map<String, String> env = Map.of("EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1", "EIGS_MAX_HEAP", "16m");
            SystemHost host = new SystemHost(env, Path.of("."), InputStream.nullInputStream(), out, out);
            try (Vm vm = new Vm(host, Options.of(host), library, List.of(), Jit::new)) {
                setUp.accept(vm.confinement());
                vm.runScript(Source.of("guest.eigs", source));
                host.console().flush();
                String interpreted = vm.statistics().replaceAll(".*\"interpreted_instructions\": (\\d+).*", "$1");
                return new Outcome(
                        Bytes.decode(out.toByteArray()), vm.tearDown().totalBytes(), Long.parseLong(interpreted));
            }
        });
    }

    private static Outcome run(String source, Consumer<Confinement> setUp) {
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
                "dispatch of [[len], 0, []]"
            })
    void deniesWhatIsNotPure(String source) {
        Outcome outcome = run(source, NO_BUDGETS);
        assertEnds("blocked in sandbox", outcome);
        assertEquals(0, outcome.leakedBytes());
    }

    @Test
    void allowsExactlyWhatTheEmbedderNames() {
        Builtins table = new BuiltinTable();
        Builtins library = new Sandbox(table, id -> List.of("print", "eval").contains(table.name(id)));
        assertEquals(
                "3\n", run(library, "print of (eval of \"1 + 2\")", NO_BUDGETS).output());
        assertEnds("blocked in sandbox", run(library, "len of \"\"", NO_BUDGETS));
        assertEnds("blocked in sandbox", run(library, "for i in range of 3:\n    print of i", NO_BUDGETS));
        String hot =
                "n is 0\nloop while n < 99:\n    n += 1\n    try:\n        print of (len of [])\n    catch e:\n        0";
        assertEquals("", run(library, hot, NO_BUDGETS).output());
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
        assertEnds("sandbox memory budget exceeded", run(source, NO_BUDGETS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"loop while 1:\n    try:\n        0\n    catch e:\n        0"})
    void aStopEndsAnyWork(String source) {
        assertEnds(
                "time is up",
                run(
                        source,
                        c -> CompletableFuture.delayedExecutor(150, TimeUnit.MILLISECONDS)
                                .execute(() -> c.stop("time is up"))));
    }
}
