package org.eigenscript.fuzz;

import org.eigenscript.vm.MainScript;
import org.eigenscript.vm.VmFactory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.sandbox.Sandbox;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.Builtins;
import org.eigenscript.vm.Options;
import org.eigenscript.vm.Vm;
import org.eigenscript.vm.VmThread;
import org.junit.jupiter.api.Test;

/**
 * Damaged copies of our own scripts go through the lexer, the parser and the compiler. Those that compile run too, in a
 * sandbox, since they might do anything.
 */
class SourceFuzzTest {
    private static final int LARGEST_FILE = 6000;
    private static final Map<String, String> ENV = Map.of("EIGS_HEAP_CHECK", "1", "EIGS_MAX_HEAP", "16m");
    private static final List<String> WORDS = List.of(("is|of|as|in|if|elif|else|for|loop while|define|return|break"
                    + "|continue|try|catch|match|case|local|unobserved|import|not |and|or|null|eval|dispatch|range|report"
                    + "|converged|stable|what is |when|why is | at |prev of |state_at|__loop_exit__|n|0|1e999|0x|.5|-|~|+="
                    + "|<<|==|=>|() => |(|)|[|]|{|}|:|,|.|\"|f\"{|\\|#|\n|\r|\t|    |\0|\303\251|\377")
            .split("\\|", -1));

    private static List<String> corpus() throws IOException {
        List<String> texts = new ArrayList<>();
        for (String folder : List.of("tests/eigs", "examples", "src/main/resources/lib")) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                for (Path file : files.sorted().toList()) {
                    if (file.toString().endsWith(".eigs") && Files.size(file) > 0 && Files.size(file) < LARGEST_FILE) {
                        // Damage to a comment shows nothing.
                        texts.add(Bytes.decode(Files.readAllBytes(file)).replaceAll("(?m)(^ *|  )# .*", "") + "\n");
                    }
                }
            }
        }
        return texts;
    }

    @Test
    void runsOrGivesACleanError() throws IOException {
        List<String> corpus = corpus();
        long[] seeds = Mutator.seeds(2000);
        Map<String, Integer> verdicts = new TreeMap<>();
        for (long seed : seeds) {
            Mutator mutator = new Mutator(seed, WORDS);
            String source = mutator.mutate(mutator.any(corpus));
            FutureTask<String> run = new FutureTask<>(() -> verdict(source));
            new Thread(null, run, "script", VmThread.JAVA_STACK_BYTES).start();
            try {
                verdicts.merge(assertTimeoutPreemptively(Scripts.PATIENCE, () -> run.get()), 1, Integer::sum);
            } catch (Exception | AssertionError e) {
                throw new AssertionError("seed " + seed + ":\n" + source, e);
            }
        }
        System.out.println("mutated scripts: " + verdicts);
        for (String verdict : List.of("refused", "raised", "ran")) {
            // A handful of seeds may miss a verdict by chance.
            boolean isCommon = seeds.length < 200 || verdicts.getOrDefault(verdict, 0) > seeds.length / 20;
            assertTrue(isCommon, "too one-sided: " + verdicts);
        }
    }

    private static String verdict(String source) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        SystemHost host =
                new SystemHost(ENV, Path.of("."), InputStream.nullInputStream(), OutputStream.nullOutputStream(), err);
        Builtins table = new BuiltinTable();
        Builtins library =
                new Sandbox(table, id -> table.isPure(id) || table.name(id).equals("eval"));
        try (Vm vm = VmFactory.create(host, Options.of(host), library, List.of(), null)) {
            vm.confinement().allow(2000, 2000);
            int status = MainScript.run(vm, Source.of("mutant.eigs", source));
            host.console().flush();
            if (!vm.mainThread().heap().mayHaveLeaked()) {
                assertEquals(0, vm.tearDown().totalBytes(), "leaked");
            }
            String report = Bytes.decode(err.toByteArray());
            if (status == 0) {
                return "ran";
            }
            if (report.endsWith(" aborting\n")) {
                return "refused";
            }
            assertTrue(report.contains("  at <module> (mutant.eigs:"), report);
            return "raised";
        }
    }
}
