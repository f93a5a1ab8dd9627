package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.frames.CallFrame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The counters show that the common operations run as machine code, with neither the interpreter nor Java's help. */
class NativeExecutionTest {
    /** Each script repeats its operations at least 50,000 times. */
    private static void assertNative(String source) {
        assertNative(Measured.compiled(source));
    }

    private static void assertNative(Measured run) {
        run.assertBelow("interpreted_instructions", 2_000);
        run.assertBelow("native_exits", 1_000);
        run.assertBelow("deopts", 50);
    }

    @Test
    void recursiveCalls() {
        assertNative("""
                define fib(k) as:
                    if k < 2:
                        return k
                    return (fib of (k - 1)) + (fib of (k - 2))
                print of (fib of 23)
                """);
    }

    @Test
    void callsOfManyTargets() {
        assertNative("""
                table is [(v) => v + 1, (v) => v * 2 % 1000, (v) => v - 3, (v) => 7, (v) => v, (v) => 0 - v]
                t is 0
                for i in range of 50000:
                    t is dispatch of [table, i % 6, abs of t]
                print of t
                """);
    }

    @Test
    void keyFunctions() {
        assertNative("""
                rows is [{"count": i * 7 % 1001} for i in range of 50000]
                pairs is [[row.count, 1] for row in rows]
                print of (sort_by of [rows, (row) => -1 * row.count])[0]
                print of (sort_by of [pairs, (count, weight) => count * weight])[0]
                """);
    }

    @Test
    void numbersAsLargeAsASolversActivities() {
        Measured run = Measured.compiled("""
                activity is 1
                for i in range of 50000:
                    activity is activity * 1.05
                    if activity > 1e100:
                        activity is activity * 1e-100
                print of activity
                """);
        assertNative(run);
        run.assertBelow("compiled_functions", 3);
    }

    @Test
    void throwingAndCatching() {
        assertNative("""
                define check(i) as:
                    for divisor in [2, 3]:
                        if i % divisor == 0:
                            throw of {"divisor": divisor}
                    return 1
                t is 0
                for i in range of 50000:
                    try:
                        t += check of i
                        throw of "always"
                    catch e:
                        t += len of e
                print of t
                """);
    }

    @Test
    void tasksThatYield() {
        assertNative("""
                define count(step) as:
                    local t is 0
                    for i in range of 10000:
                        t += step
                        task_yield of null
                    return t
                ids is [task_spawn of [count, step] for step in range of 5]
                print of [task_join of id for id in ids]
                """);
    }

    @Test
    void defaultsAndPackedArguments() {
        assertNative("""
                define scaled(v, factor is 3) as:
                    return v * factor
                define total(parts) as:
                    return parts[0] + parts[1]
                t is 0
                for i in range of 50000:
                    t += total of [scaled of i, 1]
                print of t
                """);
    }

    @Test
    void lists() {
        assertNative("""
                xs is []
                for i in range of 50000:
                    append of [xs, [i, 1]]
                t is 0
                for pair in xs:
                    [a, b] is pair
                    pair[-1] is a + b
                    t += pair[1] + (len of pair)
                print of t
                """);
    }

    @Test
    void buffers() {
        assertNative("""
                b is buffer of 64
                for i in range of 50000:
                    b[i & 63] += sqrt of i
                print of b[5]
                """);
    }

    @Test
    void dictFields() {
        assertNative("""
                names is ["x", "y"]
                t is 0
                for i in range of 50000:
                    point is {"x": i}
                    point.y is point.x + 1
                    point[names[i & 1]] += has_key of [point, "y"]
                    t += point.x + point.y
                print of t
                """);
    }

    @Test
    void modulesVariables(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("tally.eigs"), "total is 0\ndefine add(n) as:\n    total is total + n\n");
        String source = """
                import tally
                import math
                name is "total"
                t is 0
                for i in range of 50000:
                    tally.add of 2
                    tally.total -= 1
                    t += tally.total + tally[name]
                    for module in [tally, math]:
                        t += module.total == null
                print of t
                """;
        Measured run = Measured.run(source, Map.of("EIGS_JIT_EAGER", "1", "EIGS_PATH", folder.toString()));
        assertEquals("2500100000\n", run.stdout());
        assertNative(run);
    }

    @Test
    void closures() {
        assertNative("""
                define counter(count) as:
                    define step(by) as:
                        count is count + by
                        return count
                    return step
                t is 0
                for i in range of 50000:
                    step is counter of i
                    step of 1
                    t += step of 2
                print of t
                """);
    }

    @Test
    void characters() {
        assertNative("""
                text is "abcab"
                t is 0
                for i in range of 50000:
                    if text[i % 5] == "a":
                        t += ord of (char_at of [text, i % 3])
                print of t
                """);
    }

    @Test
    void observedLoops() {
        Measured run = Measured.compiled("""
                define root(target) as:
                    local guess is (target + 1) / 2
                    loop while not converged:
                        guess is (guess + target / guess) / 2
                    return guess
                t is 0
                for i in range of 2000:
                    t += root of (1000000 + i)
                    unobserved:
                        t += 1
                print of [t, when is t, report of t]
                """);
        // Each solve takes some twenty passes, and Java confirms its end.
        run.assertBelow("native_exits", 3_000);
    }

    @ParameterizedTest
    @CsvSource({
        "converged, i % 7", "stable, 1 - x", "equilibrium, (x + 1) % 3",
        "improving, x + 1", "diverging, x * 0.999", "oscillating, x + 1"
    })
    void aPredicateThatSaysNo(String word, String step) {
        assertNative("""
                x is 0.25
                times is 0
                for i in range of 50000:
                    x is %s
                    if %s of x:
                        times += 1
                print of times
                """.formatted(step, word));
    }

    @Test
    void aFunctionOfThousandsOfLines() {
        StringBuilder source = new StringBuilder("define step(state, op) as:\n");
        for (int arm = 0; arm < 4000; arm++) {
            source.append("    state.total is (state.total * 3 + op + %d) %% 1000003\n".formatted(arm));
        }
        Measured run = Measured.compiled(source + """
                state is {"total": 0}
                for i in range of 100:
                    step of [state, i]
                print of state
                """);
        // The function runs twice before it is compiled.
        run.assertBelow("interpreted_instructions", 100_000);
    }

    @Test
    void nestedLoopsOfAFunctionThatIsCalledOnce() {
        assertNative("""
                define once(size) as:
                    t is 0
                    for i in range of size:
                        j is 0
                        loop while j < size:
                            for k in range of size:
                                t += i ^ j ^ k
                            j += 1
                    return t
                print of (once of 40)
                """);
    }

    @Test
    void aLoopGoesBackToMachineCodeAfterItsCalleeIsRebound() {
        assertNative("""
                define step(v) as:
                    return v + 1
                t is 0
                for i in range of 50000:
                    t is step of t
                    if i == 100:
                        step is (v) => v + 2
                print of t
                """);
    }

    @Test
    void globalsThatAreRewrittenOneAfterAnotherAreSoonReadFromTheirCells() {
        StringBuilder source = new StringBuilder();
        StringBuilder sum = new StringBuilder("0");
        StringBuilder rewrites = new StringBuilder();
        for (int i = 0; i < 12; i++) {
            source.append("g%d is 1\n".formatted(i));
            sum.append(" + g").append(i);
            rewrites.append("g%d is 2\nprint of (repeat of 5000)\n".formatted(i));
        }
        Measured run = Measured.compiled(source + """
                define repeat(count) as:
                    local t is 0
                    for i in range of count:
                        t += %s
                    return t
                """.formatted(sum) + rewrites);
        run.assertBelow("compiled_functions", 8);
    }

    @Test
    void theBackgroundCompilerTakesOverARunningLoop() {
        // However slow the compiler's thread is, some number of passes outlasts it.
        for (long passes = 2_000_000; passes < 4_000_000_000L; passes *= 4) {
            Measured run = Measured.run("""
                    t is 0
                    for i in range of %d:
                        t += 2
                    print of t
                    """.formatted(passes), Map.of());
            assertEquals(2 * passes + "\n", run.stdout());
            if (run.counter("interpreted_instructions") < passes) {
                return;
            }
        }
        throw new AssertionError("the loop stayed in the interpreter");
    }

    @Test
    void codeIsFreedWithTheChunksThatEvalMade() {
        // Each compilation is charged to the heap for a page, so keeping them would pass the cap.
        int chunks = 1_500;
        Measured run = Measured.run(
                """
                t is 0
                for i in range of %d:
                    f is eval of f"(v) => v + {i}"
                    for j in range of 5:
                        t += f of j
                print of t
                """.formatted(chunks), Map.of("EIGS_JIT_EAGER", "1", "EIGS_HEAP_CHECK", "1", "EIGS_MAX_HEAP", "4m"));
        assertTrue(run.counter("compiled_functions") >= chunks, run.statistics());
        assertEquals(chunks * 10 + 5 * chunks * (chunks - 1) / 2 + "\n", run.stdout());
    }

    @Test
    void recursionEndsAtTheSameDepthInBothTiers() {
        String source = """
                deepest is 0
                define note(depth) as:
                    deepest is depth
                    return depth + 1
                define plain(depth) as:
                    return 1 + (plain of (note of depth))
                define packed(parts) as:
                    return 1 + (packed of [note of parts[0], 0])
                define ping(depth) as:
                    return 1 + (pong of (note of depth))
                define pong(depth) as:
                    return 1 + (dispatch of [[ping], 0, depth + 1])
                for start in [() => plain of 1, () => packed of [1, 0], () => ping of 1]:
                    for attempt in range of 2:
                        try:
                            start of 0
                        catch e:
                            print of [deepest, e.kind, e.line]
                """;
        Measured run = Measured.compiled(source);
        run.assertBelow("interpreted_instructions", 5_000);
        // A few frames go to the top level, the lambda and the last call of note.
        int deepest = Integer.parseInt(run.stdout().substring(1, run.stdout().indexOf(',')));
        assertTrue(deepest > CallFrame.MAX_DEPTH - 10 && deepest < CallFrame.MAX_DEPTH, run.stdout());
        assertEquals(Scripts.run(source + "plain of 1\n"), Scripts.run(source + "plain of 1\n", Scripts.COMPILED));
    }
}
