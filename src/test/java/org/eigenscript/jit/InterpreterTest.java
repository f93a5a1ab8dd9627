package org.eigenscript.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.syntax.Source;
import org.eigenscript.testing.Legs;
import org.eigenscript.testing.Scripts;
import org.eigenscript.vm.hosting.MainScript;
import org.eigenscript.vm.hosting.VmFactory;
import org.eigenscript.vm.runtime.Options;
import org.eigenscript.vm.runtime.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The machine-code interpreter: what it runs without Java, and what it tells the optimiser. */
class InterpreterTest {
    private static final int PASSES = 3000;

    private static final String PRELUDE = """
            define add(a, b) as:
                return a + b
            define other(a, b) as:
                return a - b
            define counter() as:
                n is 0
                define step(by) as:
                    n += by
                    return n
                return step
            step is counter of []
            total is 0
            """;

    /** A function whose loop has this body, with its result printed. */
    private static String looping(String body) {
        return PRELUDE + """
                define work(xs, point, text, callees) as:
                    x is 0
                    for i in range of %d:
                %s    return x
                print of (work of [[1, 2, 3], {"x": 1, "y": 2}, "abcdef", [add, other]])
                """.formatted(PASSES, body.replace("; ", "\n").indent(8));
    }

    private static Measured interpreted(String target, String source) {
        Measured run = Measured.run(source, Legs.on(target, Scripts.INTERPRETED));
        assertEquals(Scripts.run(source, Scripts.PORTABLE).stdout(), run.stdout());
        return run;
    }

    static Stream<Arguments> everydayCode() {
        List<String> bodies = List.of(
                "x is (x * 3 + i) % 1000; x is (x & 255) | (i << 2); x is x / 2 - 0.25",
                "if i < 5 or not (i == 7):;     x += 1",
                "x is add of [x, 1]; x is callees[i % 2] of [x, 2]; x is step of 1",
                "total += i; x is total",
                "xs[i % 3] is i; x += xs[-1] + (len of xs)",
                "point.x is point.y + i; point[text] is i; x is point.x + point[text]",
                "made is {\"a\": i, \"b\": [i, text]}; [p, q] is made.b; x is p",
                "made is {}; made.a is i; x is made.a",
                "f is (k) => k + i; x is f of 1",
                "if text[i % 6] == \"c\" or text < \"b\":;     x is len of (f\"{i}{text}\" + \"!\")",
                "for item in xs:;     x += floor of (item / 2)",
                "try:;     x += sign_extend of [i, 8]; catch e:;     x is 0");
        return Legs.targets().stream().flatMap(target -> bodies.stream().map(body -> Arguments.of(target, body)));
    }

    @ParameterizedTest
    @MethodSource
    void everydayCode(String target, String body) {
        Legs.needEmulator();
        interpreted(target, looping(body)).assertBelow("native_exits", PASSES / 10);
    }

    @ParameterizedTest
    @MethodSource("org.eigenscript.testing.Legs#targets")
    void anInstructionThatMeetsNewOperandsGetsAWiderHandler(String target) {
        Legs.needEmulator();
        String body =
                "v is [1, 4000000000, 0.5, true, text][floor of (i / 600)]; x is v + v; if v and v != x:;     x is [v]";
        interpreted(target, looping(body)).assertBelow("native_exits", PASSES / 10);
    }

    @Test
    void theOptimiserKnowsOfAWayThatOnlyAHandlerTook() {
        assumeTrue(Targets.find(null) != null, "no back end for this machine");
        String source = """
                define pick(n) as:
                    x is 0
                    if n % 1000 != 999:
                        x is 1
                    return x
                total is 0
                for i in range of 60000:
                    total += pick of i
                """;
        Host host = new SystemHost(Map.of(), Path.of("."), InputStream.nullInputStream(), System.out, System.err);
        try (Vm vm = VmFactory.create(
                host, Options.of(host), new BuiltinTable(), List.of(), owner -> new Jit(owner, true, 2000))) {
            assertEquals(0, MainScript.run(vm, Source.of("t", source)));
            assertTrue(vm.requireTier().compiledFunctions() > 0);
            assertTrue(vm.requireTier().deoptimizations() < 3, vm.statistics());
        }
    }

    @Test
    void aPortableRunEntersNoMachineCode() {
        assertEquals(
                0,
                Measured.run(looping("x += i"), Map.of("EIGS_PORTABLE", "1", "EIGS_JIT_EAGER", "1"))
                        .counter("native_exits"));
    }

    @Test
    void aThreadThatStartsInsideRunningHandlersSharesSafely() {
        String source = """
                define churn(shared) as:
                    for i in range of 20000:
                        held is shared[0]
                    return len of held
                define start(shared, depth) as:
                    if depth > 0:
                        started is start of [shared, depth - 1]
                        churn of shared
                        return started
                    return [spawn of [churn, shared], spawn of [churn, shared]]
                shared is [["a", "b"]]
                churn of shared
                for worker in start of [shared, 4]:
                    print of (thread_join of worker)
                """;
        assertEquals(new Scripts.Result(0, "2\n2\n", ""), Scripts.run(source, Scripts.INTERPRETED));
    }
}
