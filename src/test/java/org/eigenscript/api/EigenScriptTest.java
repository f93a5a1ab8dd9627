package org.eigenscript.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.eigenscript.api.EigenScriptException.Frame;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.heap.values.ErrorKind;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Evaluating, calling, errors and the builder's settings. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EigenScriptTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @AutoClose
    private final EigenScript vm = Vms.checked().output(out).build();

    @Test
    void textsShareTheGlobalsAndTheLibrary() {
        vm.eval("import list\ntotal is 40");
        assertEquals(42.0, vm.eval("total + 2"));
        assertEquals(List.of(2.0, 4.0), vm.eval("list.map of [[1, 2], (x) => 2 * x]"));
        assertNull(vm.eval(""));
    }

    @Test
    void aCompiledTextSeesEachNewValue() {
        ScriptFunction rule = vm.compile("s is 0\nfor i in range of n:\n    s += i * rate\ns");
        vm.set("rate", 2);
        for (int n = 0; n < 200; n++) {
            vm.set("n", n);
            assertEquals((double) (n * (n - 1)), rule.call());
        }
    }

    @Test
    void machineCodeNoticesThatJavaHasAssignedAGlobal() {
        vm.eval("rate is 2\ndefine price(x, extra is 0) as:\n    return x * rate + extra");
        ScriptFunction price = vm.function("price");
        for (int i = 0; i < 100; i++) {
            assertEquals(2.0 * i, price.call(i));
        }
        vm.set("rate", 3);
        assertEquals(31.0, price.call(10, 1));
        assertFails(Kind.VALUE, () -> price.call(1, 2, 3));
        assertFails(Kind.TYPE_MISMATCH, () -> vm.function("rate"));
    }

    @Test
    void aBareNullIsOneArgument() {
        assertEquals("none", vm.function("type").call((Object[]) null));
    }

    @Test
    void laterTextsCanAskAboutEarlierSteps() {
        vm.eval("x is 1");
        vm.set("x", 2);
        vm.eval("x is 3");
        assertEquals(3.0, vm.eval("when is x"));
        ScriptFunction earlier = vm.compile("prev of x");
        vm.set("x", 4);
        vm.set("x", 5);
        assertEquals(4.0, earlier.call());
    }

    @Test
    void withoutObservingGlobalsAQuestionSeesOnlyWhatFollowsIt() {
        try (EigenScript fast = Vms.checked().observeGlobals(false).build()) {
            fast.eval("x is 1\nx is 2");
            assertEquals(1.0, fast.eval("x is 3\nwhen is x"));
            fast.set("x", 4);
            assertEquals(2.0, fast.eval("when is x"));
        }
    }

    @Test
    void anErrorCarriesItsKindLineAndTrace() {
        vm.eval("define third(xs) as:\n    return xs[2]", "lib.eigs");
        EigenScriptException error = assertFails(Kind.INDEX_RANGE, () -> vm.eval("\n\nthird of ([1])", "main"));
        assertEquals("index 2 out of range (list length 1)", error.getMessage());
        assertEquals(2, error.line());
        assertEquals(List.of(new Frame("third", "lib.eigs", 2), new Frame("<module>", "main", 3)), error.scriptTrace());
        assertTrue(error.report().contains("return xs[2]"), error.report());
        assertTrue(List.of(error.getStackTrace()).toString().contains(getClass().getName()));
        assertEquals(1.0, vm.eval("1"));
    }

    @Test
    void aMalformedTextRunsNothing() {
        assertEquals(
                2, assertFails(Kind.PARSE, () -> vm.eval("print of 1\nx is )")).line());
        assertEquals(0, out.size());
    }

    @Test
    void aThrownValueArrivesWhole() {
        EigenScriptException error = assertFails(Kind.THROWN, () -> vm.eval("throw of {\"code\": 7}"));
        assertEquals(Map.of("code", 7.0), error.value());
    }

    @Test
    void everyKindOfErrorHasAPublicName() {
        for (ErrorKind kind : ErrorKind.values()) {
            assertEquals(kind.name(), Kind.valueOf(kind.name()).name());
        }
    }

    @Test
    void exitEndsOnlyTheScript() {
        assertEquals(
                3,
                assertFails(Kind.EXIT, () -> vm.eval("x is 1\nexit of 3\nx is 2"))
                        .value());
        assertEquals(1.0, vm.get("x"));
    }

    @Test
    void theDepthLimitsHoldOnASmallStackAndOnAVirtualThread() throws Exception {
        vm.eval(
                "define deep(n) as:\n    return sort_by of [[n], deep]\ndefine deeper(n) as:\n    return 1 + (deeper of n)");
        for (Thread.Builder threads : List.of(Thread.ofPlatform().stackSize(160 << 10), Thread.ofVirtual())) {
            FutureTask<Object> task = new FutureTask<>(() -> {
                assertFails(Kind.LIMIT, () -> vm.eval("deep of 1"));
                assertEquals(
                        1024,
                        assertFails(Kind.LIMIT, () -> vm.eval("deeper of 1"))
                                .scriptTrace()
                                .size());
                return vm.eval("(".repeat(900) + "1" + ")".repeat(900));
            });
            threads.start(task);
            assertEquals(1.0, task.get());
        }
    }

    @Test
    void tasksLiveOnBetweenCalls() {
        vm.eval("define echo(n) as:\n    return task_recv of null\nt is task_spawn of [echo, 0]\ntask_yield of null");
        assertFails(Kind.VALUE, () -> vm.function("task_yield").call());
        assertEquals("hi", vm.eval("task_send of [t, \"hi\"]\ntask_join of t"));
    }

    @Test
    void theStreamsAreTheBuilders() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try (EigenScript echo = Vms.checked()
                .input(new ByteArrayInputStream("caf\u00e9\n".getBytes(UTF_8)))
                .output(out)
                .errorOutput(err)
                .build()) {
            echo.eval("write of (read_line of null)");
            assertEquals("caf\u00e9", out.toString(UTF_8));
            assertFails(Kind.PARSE, () -> echo.eval("eval of \")\""));
            assertTrue(err.toString(UTF_8).startsWith("Parse error"));
        }
    }

    @Test
    void aStreamThatFailsEndsTheCall() {
        IOException full = new IOException("full");
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int code) throws IOException {
                throw full;
            }
        };
        try (EigenScript noisy = Vms.checked().output(failing).build()) {
            assertSame(
                    full,
                    assertFails(Kind.IO, () -> noisy.eval("loop while 1:\n    print of 1"))
                            .getCause());
            assertFails(Kind.IO, () -> noisy.eval("write of 1"));
            assertEquals(1.0, noisy.eval("1"));
        }
    }

    @Test
    void modulesComeFromTheWorkingDirectoryTheModulePathAndBesideAFile(@TempDir Path root) throws IOException {
        for (String folder : List.of("a/work", "b/first", "c/second", "d/app")) {
            Files.createDirectories(root.resolve(folder));
        }
        Files.writeString(root.resolve("a/work/near.eigs"), "v is 1");
        Files.writeString(root.resolve("b/first/near.eigs"), "v is 0");
        Files.writeString(root.resolve("b/first/far.eigs"), "v is 20");
        Files.writeString(root.resolve("c/second/far.eigs"), "v is 0");
        Files.writeString(root.resolve("c/second/loaded.eigs"), "w is 300");
        Files.writeString(root.resolve("d/app/sibling.eigs"), "v is 4000");
        Path main = Files.writeString(root.resolve("d/app/main.eigs"), "import sibling\nsibling.v");
        try (EigenScript app = Vms.checked()
                .workingDirectory(root.resolve("a/work"))
                .modulePath(root.resolve("b/first"), Path.of("../../c/second"))
                .build()) {
            assertEquals(321.0, app.eval("import near\nimport far\nload_file of \"loaded.eigs\"\nnear.v + far.v + w"));
            assertEquals(4000.0, app.eval(main));
        }
    }

    @Test
    void theHeapCapIsAnErrorFromWhichTheVmRecovers() {
        try (EigenScript small = Vms.checked().maxHeap(4 << 20).build()) {
            assertFails(Kind.LIMIT, () -> small.eval("xs is []\nloop while 1:\n    append of [xs, [1, 2]]"));
            small.eval("xs is null");
            assertFails(Kind.LIMIT, () -> small.set("big", new double[1 << 20]));
            assertFails(Kind.LIMIT, () -> small.set("big", Collections.nCopies(100_000, "x".repeat(100))));
            assertEquals(3.0, small.eval("len of [1, 2, 3]"));
        }
    }

    @Test
    void aRestrictedVmReachesNothingButWhatItIsGiven(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("secret.eigs"), "v is 1");
        try (EigenScript guest = Vms.checked()
                .workingDirectory(folder)
                .restricted("random")
                .timeLimit(Duration.ofMinutes(5))
                .stepLimit(1000)
                .build()) {
            guest.define("twice", arguments -> 2 * (double) arguments.get(0));
            assertEquals(6.0, guest.eval("twice of (len of \"abc\")"));
            assertNotEquals(guest.eval("random of null"), guest.eval("random of null"));
            for (String denied : List.of(
                    "read_text of \"secret.eigs\"",
                    "import secret",
                    "load_file of \"secret.eigs\"",
                    "exit of 1",
                    "eval of \"1\"")) {
                assertFails(Kind.SANDBOX, () -> guest.eval(denied));
            }
            assertFails(Kind.SANDBOX, () -> guest.function("read_text").call("secret.eigs"));
            assertFails(Kind.SANDBOX, () -> guest.eval("loop while 1:\n    try:\n        1\n    catch e:\n        2"));
            for (int call = 0; call < 3; call++) {
                assertEquals(900.0, guest.eval("len of [i for i in range of 900]"));
            }
            assertFails(Kind.SANDBOX, () -> guest.eval("s is \"ab\"\nloop while 1:\n    s is s + s"));
            assertEquals(1.0, guest.eval("s is 1\ns"));
        }
    }

    @Test
    void settingsThatMakeNoSenseAreRefused() {
        for (Runnable bad : List.<Runnable>of(
                () -> EigenScript.builder().maxHeap(1000),
                () -> EigenScript.builder().timeLimit(Duration.ZERO),
                () -> EigenScript.builder().stepLimit(5).build(),
                () -> EigenScript.builder().restricted("no_such_builtin").build(),
                () -> EigenScript.builder()
                        .workingDirectory(Path.of("no such folder"))
                        .build(),
                () -> EigenScript.builder()
                        .environment(Map.of("EIGS_MAX_HEAP", "x"))
                        .build())) {
            assertThrows(IllegalArgumentException.class, bad::run);
        }
    }
}
