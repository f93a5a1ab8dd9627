package org.eigenscript;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.gc.Census;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.TempFolder;
import org.eigenscript.vm.hosting.Deadline;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs scripts again and again, each time with one allocation failing. Whatever a script then does, it must end as a script
 * can, with a sound heap and no leak.
 */
class AllocationFailureTest {
    /** Their scripts run long, or wait on sockets. */
    private static final Pattern LEFT_OUT = Pattern.compile("^tests/eigs/(stress|leaks|net|memory|cases)/|/fixtures/");

    /** A failure can leave a script waiting for a message that never comes. */
    private static final Duration DEADLINE = Duration.ofSeconds(2);

    /** Later allocations of a script are not looked at, and it is stopped there. */
    private static final int MAX_ALLOCATIONS = 4000;

    /** An allocation's place is told by this many Java frames. */
    private static final int FRAMES = 7;

    @TestFactory
    Stream<DynamicTest> everyAllocationOfTheVariedScriptsMayFail() throws IOException {
        Map<String, String> deoptimising = new HashMap<>(Scripts.COMPILED);
        deoptimising.put("EIGS_DEOPT_STRESS", "1");
        return scripts("tests/eigs/memory/sweep").stream()
                .flatMap(script -> Stream.of(
                        dynamicTest(script + " (interpreted)", () -> sweep(script, Scripts.INTERPRETED, _ -> true)),
                        dynamicTest(script + " (compiled)", () -> sweep(script, deoptimising, _ -> true))));
    }

    @Test
    void everyPlaceWhereTheOtherScriptsAllocateMayFail() throws IOException {
        Set<String> tried = new HashSet<>();
        assertAll(scripts("tests/eigs").stream()
                .filter(script -> !LEFT_OUT.matcher(script.toString()).find())
                .map(script -> () -> sweep(script, Scripts.INTERPRETED, tried::add)));
        assertTrue(tried.size() > 500, "only " + tried.size() + " places");
    }

    private static List<Path> scripts(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            List<Path> scripts = files.filter(file -> file.toString().endsWith(".eigs"))
                    .sorted()
                    .toList();
            assertFalse(scripts.isEmpty());
            return scripts;
        }
    }

    private static void sweep(Path script, Map<String, String> mode, Predicate<String> triesPlace) throws IOException {
        Run whole = new Run(script, mode, Long.MAX_VALUE);
        Map<String, String> faults = new LinkedHashMap<>(Map.of("none", whole.fault));
        for (int failing = 1; failing <= whole.places.size(); failing++) {
            String place = whole.places.get(failing - 1);
            String fault = triesPlace.test(place) ? new Run(script, mode, failing).fault : "";
            if (!fault.isEmpty()) {
                faults.putIfAbsent(place, "\n" + script + ", allocation " + failing + " at " + place + ": " + fault);
            }
        }
        assertEquals("", String.join("", faults.values()), script.toString());
    }

    @Test
    void theSwitchMakesOneAllocationRaiseAnErrorThatCanBeCaught() {
        String script = """
                failures is 0
                for i in range of 2000:
                    try:
                        text is f"item {i}"
                    catch e:
                        failures += e.kind == "limit"
                print of failures
                """;
        assertEquals("0\n", Scripts.run(script).stdout());
        assertEquals(
                "1\n",
                Scripts.run(script, Map.of("EIGS_FAIL_ALLOCATION", "1500", "EIGS_PORTABLE", "1"))
                        .stdout());
    }

    private static final class Run {
        /** A leak, a failed heap check or an internal error; empty if there is none. */
        String fault = "no end";

        /** Where each allocation was made, in a run with no failure. */
        final List<String> places = new ArrayList<>();

        Run(Path script, Map<String, String> mode, long failing) throws IOException {
            Source source = Source.of(script.getFileName().toString(), Bytes.decode(Files.readAllBytes(script)));
            Map<String, String> env = new HashMap<>(mode);
            env.put("EIGS_MAX_HEAP", "256m");
            env.put("EIGS_FAIL_ALLOCATION", Long.toString(failing));
            try (TempFolder folder = new TempFolder()) {
                TempFolder.copy(script.getParent(), folder.path());
                OutputStream nowhere = OutputStream.nullOutputStream();
                Host host = new SystemHost(env, folder.path(), InputStream.nullInputStream(), nowhere, nowhere);
                Thread thread = new Thread(null, () -> run(host, source, failing), "sweep", VmThread.JAVA_STACK_BYTES);
                thread.setDaemon(true);
                thread.start();
                thread.join(Scripts.PATIENCE);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }

        private void run(Host host, Source source, long failing) {
            Options options = Options.of(host);
            try (Vm vm = VmFactory.create(
                    host, options, new BuiltinTable(), List.of(), options.portable() ? null : Jit::new)) {
                boolean isWhole = failing == Long.MAX_VALUE;
                long last = isWhole ? MAX_ALLOCATIONS : failing + MAX_ALLOCATIONS;
                vm.space().plannedFailure.watch(number -> {
                    if (isWhole && number <= last) {
                        places.add(place());
                    }
                    if (number == last) {
                        vm.threads().forEach(thread -> thread.interruption.requestExit());
                    }
                });
                try (Deadline _ = Deadline.after(vm, (isWhole ? Scripts.PATIENCE : DEADLINE).toNanos())) {
                    MainScript.run(vm, source);
                }
                Census leaked = vm.tearDown();
                fault = leaked.totalBytes() > 0 ? "leaked " + leaked : "";
            } catch (RuntimeException | Error e) {
                fault = e + " " + Arrays.stream(e.getStackTrace()).limit(FRAMES).toList();
            }
        }

        private static String place() {
            return StackWalker.getInstance()
                    .walk(frames -> frames.dropWhile(
                                    frame -> !frame.getMethodName().equals("allocate"))
                            .skip(1)
                            .limit(FRAMES)
                            .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                            .collect(Collectors.joining(" ")));
        }
    }
}
