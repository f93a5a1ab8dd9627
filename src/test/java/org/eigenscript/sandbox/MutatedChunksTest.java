package org.eigenscript.sandbox;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.jit.Jit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.hosting.Session;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.junit.jupiter.api.Test;

/**
 * A damaged chunk gives a result or a clean refusal, the same in both tiers, and leaks nothing. Each runs through both
 * builtins. The properties {@code eigenscript.fuzz.first} and {@code eigenscript.fuzz.count} choose the seeds.
 */
class MutatedChunksTest {
    private static final int BATCH = 25;
    private static final Set<String> TRUSTED = Set.of("vm_run_bytecode", "sandbox_run", "eval");

    @Test
    void giveResultsOrCleanRefusals() {
        long first = Long.getLong("eigenscript.fuzz.first", 0);
        long end = first + Long.getLong("eigenscript.fuzz.count", 600);
        Map<String, Integer> verdicts = new TreeMap<>();
        for (long start = first; start < end; start += BATCH) {
            List<String> mutants = new ArrayList<>();
            for (long seed = start; seed < Math.min(end, start + BATCH); seed++) {
                mutants.add(Mutants.of(seed));
            }
            List<String> interpreted = run(start, mutants, Scripts.INTERPRETED);
            List<String> compiled = run(start, mutants, Scripts.COMPILED);
            for (int i = 0; i < mutants.size(); i++) {
                String output = interpreted.get(i);
                assertEquals(output, compiled.get(i), "seed " + (start + i) + ": " + mutants.get(i));
                String verdict = output.contains("invalid chunk descriptor")
                        ? "refused"
                        : output.contains("\"ok\": true") ? "returned" : "raised";
                verdicts.merge(verdict, 1, Integer::sum);
            }
        }
        System.out.println("mutated chunks: " + verdicts);
        for (String verdict : List.of("refused", "returned", "raised")) {
            // A handful of seeds may miss a verdict by chance.
            boolean isCommon = end - first < 200 || verdicts.getOrDefault(verdict, 0) > (end - first) / 20;
            assertTrue(isCommon, "too one-sided: " + verdicts);
        }
    }

    /** The VM that runs the chunks as trusted code is itself a sandbox, since a mutant may never end. */
    private static List<String> run(long firstSeed, List<String> mutants, Map<String, String> env) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SystemHost host = new SystemHost(env, Path.of("."), InputStream.nullInputStream(), out, out);
        BuiltinLibrary table = new BuiltinTable();
        BuiltinLibrary library = new Sandbox(table, id -> table.isPure(id) || TRUSTED.contains(table.name(id)));
        Options options = Options.of(host);
        List<String> outputs = new ArrayList<>();
        return assertTimeoutPreemptively(Scripts.PATIENCE, () -> {
            try (Vm vm = VmFactory.create(host, options, library, List.of(), options.portable() ? null : Jit::new)) {
                Session session = new Session(vm);
                for (String mutant : mutants) {
                    vm.sandboxLimits().allow(150, 400);
                    String entry = "print of (sandbox_run of [%s, 150, 1e6])\nprint of (vm_run_bytecode of %<s)"
                            .formatted(mutant);
                    vm.mainThread().heap().release(session.runEntry(Source.of("entry", entry)));
                    host.console().flush();
                    outputs.add(Bytes.decode(out.toByteArray()));
                    out.reset();
                }
                session.end();
                assertEquals(0, vm.tearDown().totalBytes(), "leaked");
                return outputs;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("in the batch from seed " + firstSeed + ", after " + outputs.size(), e);
            }
        });
    }
}
