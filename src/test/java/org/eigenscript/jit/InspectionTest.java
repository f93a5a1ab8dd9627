package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code --jit-log}, {@code --dump-asm} and {@code :asm} show, and the count of allocations. */
class InspectionTest {
    private static final String PROGRAM = """
            define size_of(box) as:
                return box.size * 2.5
            define total(boxes) as:
                local sum is 0
                for box in boxes:
                    sum += size_of of box
                return sum
            for i in range of 10:
                total of ([{"size": 1}, {"size": 2}])
            print of (total of ([{"colour": 0, "size": 4}]))
            """;

    @TempDir
    Path folder;

    private String shown(String flag, String program, Map<String, String> env) {
        Result result = Scripts.runIn(folder, List.of(flag, "-e", program), env, "");
        assertEquals(Scripts.run(program).stdout(), result.stdout());
        assertEquals(0, result.exitCode(), result.stderr());
        return result.stderr().replace("<command line>", "t");
    }

    private static void assertShows(String text, String pattern) {
        assertTrue(Pattern.compile(pattern, Pattern.MULTILINE).matcher(text).find(), pattern + " in\n" + text);
    }

    @Test
    void theLogNamesCodeAndTheLineThatBrokeIt() {
        String log = shown("--jit-log", PROGRAM, Scripts.COMPILED);
        assertShows(log, "compiled total \\(t:[34]\\): \\d+ bytes in .* ms, inlining size_of$");
        assertShows(log, "deoptimised total \\(t:[34]\\) at t:2: a dict of another shape \\| return box.size \\* 2.5$");
        assertShows(log, "^\\[jit] +\\d+  t:2: a dict of another shape");
    }

    @Test
    void theLogNamesAGlobalThatStoppedBeingConstant() {
        String program = "k is 2\nf is (x) => x * k\nfor i in range of 9:\n    f of i\nk is 3\nprint of (f of 2)";
        assertShows(shown("--jit-log", program, Scripts.COMPILED), "discarded .* \\(t:[23]\\): k is no longer");
    }

    @Test
    void theLogCountsExitsByLine() {
        String program = "define f(x) as:\n    return sha256 of x\nfor i in range of 500:\n    f of \"a\"";
        assertShows(
                shown("--jit-log", program, Scripts.COMPILED), "^\\[jit] +4\\d\\d  t:2: .* \\| return sha256 of x$");
    }

    @Test
    void theLogSaysWhyAChunkStaysInterpreted() {
        Legs.needEmulator();
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Host host = new SystemHost(Map.of("EIGS_JIT_EAGER", "1"), folder, InputStream.nullInputStream(), log, log);
        try (Vm vm = VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), Jit::new)) {
            ((Jit) vm.tier()).machine.backend = new Planted(Targets.all().getFirst(), _ -> {
                throw new Linkage.Refused();
            });
            JitLog.attach(vm, true, false);
            assertEquals(0, MainScript.run(vm, Source.of("t", PROGRAM)));
            host.console().flush();
        }
        String text = Bytes.decode(log.toByteArray());
        assertShows(text, "not compiled: .* \\(t:\\d\\): the system refuses executable memory$");
        assertShows(shown("--jit-log", PROGRAM, Scripts.PORTABLE), "the native tier is off");
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void everyBackEndIsListedWithoutBinutils(String target) {
        Legs.needEmulator();
        Map<String, String> env = new HashMap<>(Legs.on(target, Scripts.COMPILED));
        env.put("PATH", folder.toString());
        String listing = shown("--dump-asm", PROGRAM, env);
        assertShows(listing, "^== total \\(t:[34]\\), " + target + ", \\d+ bytes$");
        assertShows(listing, "^; t:2  return box.size \\* 2.5  \\(inlined at t:6\\)$");
        assertShows(listing, "^ +[0-9a-f]+  (?:[0-9a-f]{2} )+ +f\\d+ = float_multiply f\\d+, (?:2.5|f\\d+)$");
        assertShows(listing, "goto L\\d+  -- a dict of another shape$");
        assertFalse(listing.contains("[jit]"));
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void objdumpSpellsOutTheInstructions(String target) {
        Legs.needEmulator();
        String objdump = target + "-linux-gnu-objdump";
        Legs.need(Path.of("/usr/bin", objdump).toFile().canExecute(), objdump);
        Map<String, String> env = new HashMap<>(Legs.on(target, Scripts.COMPILED));
        env.put("PATH", "/usr/bin");
        assertShows(shown("--dump-asm", PROGRAM, env), "^ +[0-9a-f]+  (?:mulsd|fmul|fmul.d) ");
    }

    @Test
    void theReplCompilesAFunctionThatIsNotHot() {
        String entries = "f is (p) => p * 2.5\nf of 0.5\n:asm f\nprint of (f of 2)\n";
        String shown = Scripts.runIn(folder, List.of(), Map.of("EIGS_HEAP_CHECK", "1"), entries)
                .stdout();
        assertShows(shown, "; <repl>:1  f is \\(p\\) => p \\* 2.5$");
        assertShows(shown, "float_multiply");
        assertShows(shown, "> 5$");
        assertShows(Scripts.runIn(folder, List.of(), Scripts.PORTABLE, entries).stdout(), "the native tier is off");
    }

    @Test
    void bothTiersCountEachAllocation() {
        String program = "chain is null\nfor i in range of %d:\n    chain is [chain]\n    chain is [chain[0]]";
        for (Map<String, String> mode : List.of(Scripts.INTERPRETED, Map.of("EIGS_JIT_EAGER", "1"))) {
            long few = Measured.run(program.replace("%d", "1000"), mode).counter("allocations");
            long many = Measured.run(program.replace("%d", "6000"), mode).counter("allocations");
            // The optimiser may do without the list that dies at once, but not without the one that is kept.
            assertTrue(
                    many - few == 10_000 || (many - few == 5_000 && !mode.equals(Scripts.INTERPRETED)),
                    few + " " + many);
        }
    }
}
