package org.eigenscript.jit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Whatever breaks the assumptions of a hot loop, the loop ends up in code whose guards hold. */
class SettlingTest {
    private static final int PASSES = 12_000;
    private static final int CALM_PASSES = 50;

    /** The body meets {@code v}, which is {@code calm} at first, and then that or {@code odd} by turns. */
    private record Upset(String calm, String odd, String body) {
        String program() {
            return """
                    define same(v) as:
                        return v
                    define work(values) as:
                        xs is [1, 2, 3, 4]
                        t is 0
                        for i in range of %d:
                            v is values[(i > %d) & i]
                            %s
                        return t
                    print of (work of [[%s, %s]])
                    """.formatted(PASSES, CALM_PASSES, body.replace("\n", "\n        "), calm, odd);
        }
    }

    private static final List<Upset> UPSETS = List.of(
            new Upset("1", "0.5", "t is (t + v) % 8"),
            new Upset("1", "3000000000", "t is (v * v + i) & 255"),
            new Upset("1", "1e300", "t is v * v"),
            new Upset("1", "1e40", "t is t + v"),
            new Upset("1", "1e140", "t is t + v"),
            new Upset("1", "1e-300", "t is v * v + (math_flags == null)"),
            new Upset("1", "0", "t is (-v) & 1"),
            new Upset("1", "0", "t is (v * -3) & 1"),
            new Upset("1", "-4", "t is v % 2"),
            new Upset("1", "62", "t is 3 << v"),
            new Upset("1", "9007199254740992", "t is ~v"),
            new Upset("1", "-1", "t is xs[v]"),
            new Upset("1", "0 * -1", "t is xs[v]"),
            new Upset("1", "-1", "t is get_at of [xs, v]"),
            new Upset("1", "\"a\"", "t is v + v"),
            new Upset("1", "\"a\"", "t is v == 1"),
            new Upset("1", "[1]", "xs[0] is v"),
            new Upset("1", "null", "t is v"),
            new Upset("1", "len", "if v:\n    t += 1"),
            new Upset("1", "{}", "t is not v"),
            new Upset("1", "true", "t is floor of v"),
            new Upset("1", "-1", "t is char_at of [\"abc\", v]"),
            new Upset("\"a\"", "\"\"", "t is ord of v"),
            new Upset("[1]", "buffer of 2", "for item in v:\n    t += item"),
            new Upset("1", "-1", "for k in range of [0, 2 * v, v]:\n    t += k"),
            new Upset("0", "0.5", "for k in range of [v, 2]:\n    t += k"),
            new Upset("0", "4000000000", "for k in range of [v, v + 2]:\n    t += k"),
            new Upset("0", "0.5", "k is v\nloop while k < 2:\n    t is k & 1\n    k += 1"),
            new Upset("0", "null", "k is v\nfor j in range of 2:\n    t is k\n    k is j"),
            new Upset("[1]", "[]", "for j in range of (len of v):\n    t += v[0]"),
            new Upset("{\"x\": 1}", "{\"y\": 1, \"x\": 2}", "t += v.x"),
            new Upset("{\"x\": 1}", "{\"y\": 1}", "v.x is i"),
            new Upset("same", "abs", "t is v of i"),
            new Upset("same", "(a, b) => a", "t is v of i"),
            new Upset("same", "null", "t is dispatch of [[v], 0, i]"),
            new Upset("0", "1", "if v:\n    t += 1\nelse:\n    t -= 3"),
            // No one of these guards fails often, and the interpreter learns nothing from any of them.
            new Upset(
                    "1",
                    "-1",
                    Stream.of(0, 1, 2, 3, 4, 5, 6, 7)
                            .map(turn -> "if (i >> 1) % 8 == " + turn + ":\n    t is get_at of [xs, v]\n")
                            .reduce("", String::concat)));

    @Test
    void aFunctionThatOutgrowsTheCompilerStaysInterpreted() {
        String branches = "    if a % 3 == 0:\n        t += xs[1]\n".repeat(2_000);
        Measured run = Measured.compiled("define big(a, xs) as:\n    t is 0\n    if a < 5:\n        return t\n"
                + branches
                + "    return t\nprint of [big of [i, [1, 2]] for i in range of 100]\n");
        run.assertBelow("deopts", 20);
    }

    @TestFactory
    Stream<DynamicTest> guardsStopFailing() {
        return UPSETS.stream()
                .map(upset -> dynamicTest(upset.toString(), () -> {
                    Measured run = Measured.compiled(upset.program());
                    try {
                        run.assertBelow("deopts", 500);
                        run.assertBelow("interpreted_instructions", PASSES / 4);
                    } catch (AssertionError e) {
                        throw new AssertionError(upset + ": " + e.getMessage(), e);
                    }
                }));
    }
}
