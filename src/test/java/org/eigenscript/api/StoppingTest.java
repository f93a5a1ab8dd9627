package org.eigenscript.api;

import static org.eigenscript.api.Vms.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.eigenscript.api.EigenScriptException.Kind;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.IdlePipe;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Interrupts, time limits, closing, and VMs side by side. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    private static final String SPIN = "define spin(n) as:\n    loop while 1:\n        n += 1\n";

    /** A small value with more paths through it than any walk will finish. */
    private static final String TREE = "tree is [1]\nfor i in range of 50:\n    tree is [tree, tree]\n";

    private final Semaphore started = new Semaphore(0);

    private EigenScript prepared(EigenScript.Builder builder) {
        EigenScript vm = builder.build();
        vm.define("started", _ -> {
            started.release();
            return null;
        });
        vm.define("hang", _ -> {
            new CountDownLatch(1).await();
            return null;
        });
        vm.define("swallow", arguments -> {
            try {
                return ((ScriptFunction) arguments.get(0)).call(0);
            } catch (EigenScriptException ignored) {
                return null;
            }
        });
        vm.eval(SPIN);
        return vm;
    }

    static Stream<String> endless() {
        return Stream.of(
                "spin of 0",
                "loop while 1:\n    try:\n        spin of 0\n    catch e:\n        1",
                "loop while 1:\n    swallow of spin",
                "loop while 1:\n    try:\n        hang of 0\n    catch e:\n        1",
                "sort_by of [[1, 2], spin]",
                "loop while 1:\n    usleep of 100000000",
                "recv of (channel of null)",
                "thread_join of (spawn of [spin, 0])",
                "task_join of (task_spawn of [spin, 0])",
                "exec_capture of ([\"sleep\", \"1000\"])",
                "proc_read_line of (proc_spawn of ([\"cat\"]))[2]",
                "spawn of [spin, 0]\n" + TREE + "sum of tree",
                "task_spawn of [spin, 0]\n" + TREE + "str of tree",
                TREE + "task_join of (task_spawn of (() => sum of tree))");
    }

    private FutureTask<EigenScriptException> startFailing(EigenScript vm, String source, Kind kind)
            throws InterruptedException {
        FutureTask<EigenScriptException> call =
                new FutureTask<>(() -> assertFails(kind, () -> vm.eval("started of 0\n" + source)));
        new Thread(call).start();
        started.acquire();
        // Either side of this pause must work; it makes the later one the usual case.
        Thread.sleep(30);
        return call;
    }

    @ParameterizedTest
    @MethodSource("endless")
    void anInterruptEndsTheCallAndNoLaterOne(String source) throws Exception {
        try (EigenScript vm = prepared(Vms.checked())) {
            FutureTask<EigenScriptException> call = startFailing(vm, source, Kind.INTERRUPT);
            vm.interrupt();
            assertEquals("interrupted", call.get().getMessage());
            vm.interrupt();
            assertEquals("caught", vm.eval("try:\n    [1][5]\ncatch e:\n    r is \"caught\"\nr"));
        }
    }

    @ParameterizedTest
    @MethodSource("endless")
    void closingEndsTheCall(String source) throws Exception {
        EigenScript vm = prepared(Vms.checked());
        FutureTask<EigenScriptException> call = startFailing(vm, source, Kind.INTERRUPT);
        vm.close();
        assertEquals("the VM was closed", call.get().getMessage());
    }

    private void interrupt(EigenScript vm, String source) throws Exception {
        FutureTask<EigenScriptException> call = startFailing(vm, source, Kind.INTERRUPT);
        vm.interrupt();
        call.get();
    }

    @Test
    void anInterruptedReadLosesNoInput() throws Exception {
        try (IdlePipe pipe = IdlePipe.empty();
                EigenScript vm = prepared(Vms.checked().input(pipe.readEnd()))) {
            pipe.writeEnd().write(Bytes.encode("ha"));
            interrupt(vm, "read_line of null");
            pipe.writeEnd().write(Bytes.encode("lf\nnext\n"));
            assertEquals(List.of("half", "next"), vm.eval("[read_line of null, read_line of null]"));

            vm.eval("child is proc_spawn of ([\"cat\"])\nproc_write of [child[1], \"ha\"]");
            interrupt(vm, "proc_read_line of child[2]");
            assertEquals("half", vm.eval("proc_write of [child[1], \"lf\\n\"]\nproc_read_line of child[2]"));
        }
    }

    @Test
    void anInterruptedReadOfAFifoLosesNoInput(@TempDir Path folder) throws Exception {
        IdlePipe.makeFifo(folder.resolve("fifo"));
        try (EigenScript vm = prepared(Vms.checked().workingDirectory(folder))) {
            interrupt(vm, "read_text of \"fifo\"");
            FutureTask<EigenScriptException> second = startFailing(vm, "read_text of \"fifo\"", Kind.INTERRUPT);
            try (OutputStream writer = Files.newOutputStream(folder.resolve("fifo"))) {
                writer.write(Bytes.encode("ha"));
                Thread.sleep(100);
                vm.interrupt();
                second.get();
                writer.write(Bytes.encode("lf"));
            }
            assertEquals("half", vm.eval("read_text of \"fifo\""));
        }
    }

    @Test
    void outputThatWasWaitedForInVainIsStillWritten() throws Exception {
        try (IdlePipe pipe = IdlePipe.full()) {
            FutureTask<String> text;
            try (EigenScript vm = Vms.checked()
                    .output(pipe.writeEnd())
                    .timeLimit(Duration.ofSeconds(2))
                    .build()) {
                assertFails(Kind.TIMEOUT, () -> vm.eval("print of \"first\""));
                assertEquals(1.0, vm.eval("1"));
                text = pipe.drain();
                vm.eval("print of \"second\"");
            }
            pipe.writeEnd().close();
            assertEquals("first\nsecond\n", text.get());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "matmul of [m, m]",
                "regex_find of [s, \"((a{97})*|(a{89})*|(a{83})*)[bc]\"]",
                "regex_match of [s, \"(a*)b\\\\1\"]"
            })
    void aLongComputationLetsOthersCollect(String work) {
        try (EigenScript vm = Vms.checked().build()) {
            vm.eval(
                    "import gc\nm is buffer of [4000, 4000]\ns is \"a\"\nfor i in range of 22:\n    s is s + s\nended is 0");
            vm.eval("define work() as:\n    try:\n        " + work + "\n    catch e:\n        0\n    ended is 1");
            assertEquals(0.0, vm.eval("spawn of work\nusleep of 200000\ngc.collect of null\nended"));
        }
    }

    @Test
    void theTimeLimitEndsTheCall() {
        for (EigenScript.Builder builder : List.of(Vms.checked(), Vms.checked().restricted())) {
            try (EigenScript vm = builder.timeLimit(Duration.ofMillis(100)).build()) {
                assertFails(Kind.TIMEOUT, () -> vm.eval(SPIN + "try:\n    spin of 0\ncatch e:\n    spin of 0"));
            }
        }
    }

    @Test
    void javasInterruptEndsTheCallAndStaysSet() throws Exception {
        try (EigenScript vm = prepared(Vms.checked())) {
            FutureTask<Boolean> call = new FutureTask<>(() -> {
                assertFails(Kind.INTERRUPT, () -> vm.eval("started of 0\nspin of 0"));
                return Thread.interrupted();
            });
            Thread caller = new Thread(call);
            caller.start();
            started.acquire();
            caller.interrupt();
            assertTrue(call.get());
            assertEquals(1.0, vm.eval("1"));
        }
    }

    @Test
    void nothingWorksAfterClosing() {
        EigenScript vm = Vms.checked().build();
        ScriptFunction closed = vm.compile("1");
        ScriptFunction open = vm.compile("2");
        closed.close();
        closed.close();
        assertThrows(IllegalStateException.class, closed::call);
        assertThrows(IllegalStateException.class, () -> vm.set("f", List.of(closed)));
        assertEquals(2.0, open.call());
        vm.close();
        for (Runnable use : List.<Runnable>of(
                open::call, () -> vm.eval("1"), () -> vm.get("x"), () -> vm.set("x", 1), () -> vm.compile("1"))) {
            assertThrows(IllegalStateException.class, use::run);
        }
        open.close();
        vm.interrupt();
        vm.close();
    }

    private static ThreadGroup threadsOf(EigenScript vm) {
        List<ThreadGroup> group = new ArrayList<>();
        vm.define(
                "note",
                _ -> vm.hashCode() != 0 && group.add(Thread.currentThread().getThreadGroup()));
        vm.eval("note of 0");
        return group.getFirst();
    }

    @Test
    void closingEndsEveryThread() {
        EigenScript vm = prepared(EigenScript.builder());
        ThreadGroup threads = threadsOf(vm);
        vm.eval("""
                define breed(n) as:
                    thread_join of (spawn of [spin, 0])
                define warm(n) as:
                    for i in range of n:
                        n += i
                warm of 100000
                spawn of [hang, 0]
                spawn of [recv, channel of null]
                task_spawn of [spin, 0]
                spawn of [breed, 0]
                """);
        assertTrue(threads.activeCount() >= 4);
        vm.close();
        assertEquals(0, threads.activeCount());
    }

    @Test
    void aForgottenVmIsClosedEvenIfItsFunctionsHoldIt() throws InterruptedException {
        ThreadGroup threads = threadsOf(Vms.checked().build());
        Vms.collectUntil(() -> threads.activeCount() == 0);
        assertEquals(0, threads.activeCount());
    }

    @Test
    void aHandleKeepsItsFunctionUntilItIsClosedOrForgotten() throws InterruptedException {
        try (EigenScript vm = Vms.checked().build()) {
            vm.eval("import gc\ndefine heavy(n) as:\n    b is buffer of n\n    return () => len of b");
            ScriptFunction isHeavy = vm.compile("(gc.stats of null).live_bytes > 8000000");
            try (ScriptFunction kept = (ScriptFunction) vm.eval("heavy of 1000000")) {
                assertEquals(true, isHeavy.call());
                assertEquals(1e6, kept.call());
            }
            assertEquals(false, isHeavy.call());
            vm.eval("heavy of 1000000");
            Vms.collectUntil(() -> isHeavy.call().equals(false));
        }
    }

    @Test
    void eightVmsAtOnceAreIndependent() throws Exception {
        CountDownLatch allOpen = new CountDownLatch(8);
        try (ExecutorService pool = Executors.newCachedThreadPool()) {
            List<Future<Object>> results = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                int step = i;
                results.add(pool.submit(() -> {
                    try (EigenScript vm = Vms.checked().build()) {
                        vm.set("step", step);
                        allOpen.countDown();
                        allOpen.await();
                        return vm.eval("total is 0\nfor i in range of 20000:\n    total += [step][0]\ntotal");
                    }
                }));
            }
            for (int i = 0; i < 8; i++) {
                assertEquals(20_000.0 * i, results.get(i).get());
            }
        }
    }

    @Test
    void callsFromManyThreadsTakeTurns() throws Exception {
        try (EigenScript vm = Vms.checked().build();
                ExecutorService pool = Executors.newFixedThreadPool(4)) {
            vm.set("n", 0);
            ScriptFunction step = vm.compile("old is n\nn is old + 1");
            for (Future<Object> call : pool.invokeAll(Collections.<Callable<Object>>nCopies(2000, step::call))) {
                call.get();
            }
            assertEquals(2000.0, vm.get("n"));
        }
    }
}
