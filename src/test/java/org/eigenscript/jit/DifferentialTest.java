package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eigenscript.jit.Fuzzer.Divergence;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.emulation.Emulator;
import org.eigenscript.jit.fuzzing.ProgramGenerator;
import org.eigenscript.jit.fuzzing.Shrinker;
import org.eigenscript.testing.Legs;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives the {@link Fuzzer} a fixed set of seeds, and shows that it finds faults that are put in its way. */
class DifferentialTest {
    private static final int SEEDS = 56;

    /** How each thing that breaks a speculating compiler looks in a program. */
    private static final Map<String, String> HAZARDS = Map.ofEntries(
            Map.entry(
                    "a number that becomes an object in a hot loop",
                    "\\d\\):\n +\\w*n\\d+ is (\"text\"|\\[1, 2\\]|\\{|twice)"),
            Map.entry("the same in a nested loop", "\\d\\):\n {16,}\\w*n\\d+ is (\"text\"|\\[1, 2\\]|\\{|twice)"),
            Map.entry("a result that is one of its arguments", "is \\((choose|exchange) of"),
            Map.entry("a bool in arithmetic", "(true|false) [-+*&|] "),
            Map.entry("a bool that meets a compiled function's numbers", "\\[\\d+, (true|false), "),
            Map.entry("2^31", "2147483648"),
            Map.entry("2^53", "9007199254740992"),
            Map.entry("negative zero", "0 \\* \\(-1\\)"),
            Map.entry("the largest number", "1e308"),
            Map.entry("a new field", "\\.z is |\"(z|extra)\"\\] is "),
            Map.entry("a removed field", "dict_remove of"),
            Map.entry("a rebound global", " (twice|choose) is "),
            Map.entry("a rebound builtin", " (floor|abs|sqrt) is "),
            Map.entry("a throw through inlined frames", "\\(picky of \\[.*, i\\d+"),
            Map.entry("a closure over a loop's variable", "append of \\[later, \\(v\\) => v \\+ i\\d+"),
            Map.entry("an observed variable", "is (report|stable) of"),
            Map.entry("a task switch in a loop", "\n {8,}task_(yield|sleep) of"),
            Map.entry("a killed task", "task_kill of"),
            Map.entry("a jump through a finally", "(break|continue|return \\w+)\n *finally:"),
            Map.entry("a loop over a dict or pairs", "for \\w+, \\w+ in "),
            Map.entry("a test for a member", " not in "),
            Map.entry("a conditional", "\\) else "),
            Map.entry("a format spec", "\\{\\w+:[>+0<]"),
            Map.entry("a rounded quotient", " // "),
            Map.entry("a power", " \\*\\* "),
            Map.entry("a list that grows in place", " \\+= \\["),
            Map.entry(
                    "data that changes after it has crossed threads",
                    "is through of (v\\d)\n(?s:.){0,400}?put of \\[\\1"),
            Map.entry("another thread", "waiter is spawn of"));

    /** Without the emulator the host's target still runs, and {@link #everyTargetTakesPart} says what is missing. */
    private static List<String> runnableTargets() {
        return Legs.targets().stream()
                .filter(target ->
                        Emulator.isInstalled() || !Legs.foreignTargets().contains(target))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> tiersAgree() {
        Legs.need(!runnableTargets().isEmpty(), "libunicorn2");
        return LongStream.range(0, SEEDS)
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> {
                    Fuzzer fuzzer = new Fuzzer(runnableTargets(), UnaryOperator.identity());
                    fuzzer.check(seed)
                            .ifPresent(found -> fail(fuzzer.shrink(found).report()));
                    assertTrue(fuzzer.compiledFunctions > 0, "seed " + seed + " compiles nothing");
                }));
    }

    @Test
    void everyTargetTakesPart() {
        Legs.needEmulator();
        assertEquals(List.of("x86_64", "aarch64", "riscv64"), runnableTargets());
    }

    @Test
    void theFixedSeedsHoldEveryHazard() {
        String programs = LongStream.range(0, SEEDS).mapToObj(Fuzzer::program).collect(Collectors.joining());
        assertEquals(
                List.of(),
                HAZARDS.keySet().stream()
                        .filter(hazard -> !Pattern.compile(HAZARDS.get(hazard))
                                .matcher(programs)
                                .find())
                        .toList());
    }

    @Test
    void stressFailsGuardsThatHold() {
        String program = """
                items is [1, 2, 3]
                total is 0
                for i in range of 5000:
                    total += items[(i * i) % 3]
                print of total
                """;
        Trial calm = new Trial(program, Map.of("EIGS_JIT_EAGER", "1"), UnaryOperator.identity());
        Trial stressed =
                new Trial(program, Map.of("EIGS_JIT_EAGER", "1", "EIGS_DEOPT_STRESS", "7"), UnaryOperator.identity());
        assertEquals(new Trial.Outcome(0, "8333\n", "", ""), stressed.outcome);
        assertTrue(stressed.deoptimizations > calm.deoptimizations + 20, "only " + stressed.deoptimizations);
        assertEquals(calm.compiledFunctions, stressed.compiledFunctions);
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void aWrongEncodingIsCaught(String target) {
        Divergence found = firstDivergence(planted(target, Planted::wrongEncoding));
        assertNotEquals(found.expected().stdout(), found.actual().stdout());
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void aMissingReleaseIsCaught(String target) {
        Divergence found = firstDivergence(planted(target, Planted::missingRelease));
        assertTrue(found.actual().fault().startsWith("leaked"), found.report());
    }

    @Test
    void aFailureShrinksToASmallProgram() {
        Fuzzer fuzzer = planted(Legs.targets().getFirst(), Planted::wrongEncoding);
        Divergence found = firstDivergence(fuzzer);
        Divergence shrunk = fuzzer.shrink(found);
        assertNotEquals(shrunk.expected(), shrunk.actual());
        assertTrue(shrunk.program().lines().count() <= 20, shrunk.report());
    }

    private static Fuzzer planted(String target, UnaryOperator<Backend> fault) {
        Legs.need(runnableTargets().contains(target), "libunicorn2");
        return new Fuzzer(List.of(target), fault);
    }

    /** The odd seeds make the programs that are quickest to run and to shrink. */
    private static Divergence firstDivergence(Fuzzer fuzzer) {
        return LongStream.range(0, SEEDS)
                .filter(seed -> seed % 2 == 1)
                .mapToObj(fuzzer::check)
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> new AssertionError("the fault went unnoticed"));
    }

    @Test
    void aSeedFixesItsProgram() {
        assertEquals(Fuzzer.program(6), Fuzzer.program(6));
        assertNotEquals(Fuzzer.program(6), Fuzzer.program(8));
    }

    @Test
    void shrinkingKeepsOnlyWhatTheFailureNeeds() {
        String program =
                "a\nif b:\n    c\nelse:\n    d\nif e:\n    f" + ProgramGenerator.ESSENTIAL + "\n    g\n    h\n";
        assertEquals(
                "if e:\n    f" + ProgramGenerator.ESSENTIAL + "\n    h\n",
                Shrinker.shrink(program, text -> text.contains("h")));
    }
}
