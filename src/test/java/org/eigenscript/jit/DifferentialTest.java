package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs generated programs in both tiers, which must agree on everything that a user can see. The properties
 * {@code eigenscript.fuzz.first} and {@code eigenscript.fuzz.count} choose the seeds.
 */
class DifferentialTest {
    /** Without the heap check, counting and freeing are different machine code. */
    static final List<Map<String, String>> NATIVE_MODES = List.of(
            Scripts.COMPILED,
            Map.of("EIGS_JIT_EAGER", "1"),
            Map.of("EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1", "EIGS_GC_STRESS", "1"));

    @TestFactory
    Stream<DynamicTest> tiersAgree() {
        long first = Long.getLong("eigenscript.fuzz.first", 0);
        return LongStream.range(first, first + Long.getLong("eigenscript.fuzz.count", 36))
                .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed)));
    }

    static String program(long seed) {
        return seed % 2 == 0 ? ProgramGenerator.generate(seed) : KernelGenerator.generate(seed);
    }

    private static void check(long seed) {
        String program = program(seed);
        Result expected = Scripts.run(program);
        assertTrue(
                ranToItsEnd(expected),
                () -> "seed " + seed + " fails when interpreted: " + expected.stderr() + program);
        for (Map<String, String> mode : NATIVE_MODES) {
            if (!expected.equals(Scripts.run(program, mode))) {
                String small =
                        Shrinker.shrink(program, text -> !Scripts.run(text).equals(Scripts.run(text, mode)));
                String context = "seed " + seed + " with " + mode + " shrinks to:\n" + small;
                assertEquals(Scripts.run(small), Scripts.run(small, mode), context);
                throw new AssertionError("the difference comes and goes: " + context);
            }
        }
    }

    /** The only error that a program leaves uncaught is its last statement's. */
    private static boolean ranToItsEnd(Result result) {
        return result.exitCode() == 0
                || (result.exitCode() == 1 && result.stderr().contains("at refuse"));
    }

    @Test
    void aSeedFixesItsProgram() {
        assertEquals(program(6), program(6));
        assertNotEquals(program(6), program(8));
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
