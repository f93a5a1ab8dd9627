package org.eigenscript.builtins.math;

import static org.eigenscript.testing.Scripts.run;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With kernels and without, on one core or several, tensors get the very numbers that a script's own loops do. */
class TensorKernelsTest {
    private static final String HELPERS = """
            seed_random of 1
            define noise(count) as:
                return [(random of null) - 0.5 for i in range of count]
            define matrix(rows, columns) as:
                return reshape of [buf_from_list of (noise of (rows * columns)), rows, columns]
            define turned(m) as:
                [rows, columns] is shape of m
                local t is buffer of [columns, rows]
                for i in range of (len of m):
                    t[(i % columns) * rows + (floor of (i / columns))] is m[i]
                return t
            """;

    private static void assertPasses(String script, String mode) {
        assertEquals(
                "ok\n",
                run(HELPERS + script + "print of \"ok\"\n", Map.of(mode, "1", "EIGS_HEAP_CHECK", "1"))
                        .stdout());
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_PORTABLE", "EIGS_JIT_EAGER"})
    void productsOfEveryShape(String mode) {
        assertPasses("""
                shapes is [[523, 260, 141], [9, 70, 530], [3, 600, 2100], [1500, 300, 3], [17, 1, 19]]
                for rows in range of [2, 7]:
                    shapes is concat of [shapes, [[rows, 9 + rows, columns] for columns in range of [1, 19]]]
                for size in shapes:
                    [rows, depth, columns] is size
                    a is matrix of [rows, depth]
                    b is matrix of [depth, columns]
                    c is matmul of [a, b]
                    assert of [c == (matmul_at of [turned of a, b]) and c == (matmul_bt of [a, turned of b]), str of size]
                    step is 1 + 30 * ((len of c) > 1000)
                    for at in range of [(len of c) - 1, -1, -step]:
                        total is 0
                        for k in range of depth:
                            total += a[(floor of (at / columns)) * depth + k] * b[k * columns + at % columns]
                        assert of [c[at] == total, f"{size} at {at}"]
                """, mode);
    }

    @ParameterizedTest
    @ValueSource(strings = {"EIGS_PORTABLE", "EIGS_JIT_EAGER"})
    void itemByItemWithSomethingUnusualAnywhere(String mode) {
        assertPasses("""
                define check(got, xs, ys, f) as:
                    assert of [(len of got) == (len of xs), "length"]
                    for i in range of (len of xs):
                        assert of [got[i] == (f of [xs[i], ys[i]]), f"{f} at {i} of {len of xs}"]
                define leak(x, y) as:
                    if x < 0:
                        return x * 0.01
                    return x
                pairs is [[add, (x, y) => x + y], [subtract, (x, y) => x - y], [multiply, (x, y) => x * y], [divide, (x, y) => x / y]]
                for count in range of [30, 50]:
                    xs is noise of count
                    ys is noise of count
                    xs[(count * 7) % 30] is [true, 1e308, 0.5][count % 3]
                    ys[(count * 7) % 30] is [3, 1e308, 1e-300, -1e308][count % 4]
                    a is buf_from_list of xs
                    b is buf_from_list of ys
                    for pair in pairs:
                        [builtin, f] is pair
                        check of [builtin of [xs, ys], xs, ys, f]
                        check of [builtin of [a, b], xs, ys, f]
                        check of [builtin of [xs, 3], xs, fill of [count, 3], f]
                        check of [builtin of [0.3, b], fill of [count, 0.3], ys, f]
                    check of [leaky_relu of xs, xs, ys, leak]
                    check of [negative of a, xs, ys, (x, y) => -x]
                    check of [sqrt of (multiply of [a, a]), xs, ys, (x, y) => sqrt of (x * x)]
                    sgd_update of [a, b, 1.7]
                    check of [a, xs, ys, (x, y) => (x / 2 - 1.7 * (y / 2)) * 2]
                    assert of [xs[1:] == [xs[i] for i in range of [1, count]], "slice"]
                xs is noise of 120000
                xs[70001] is 800
                check of [exp of (buf_from_list of xs), xs, xs, (x, y) => exp of x]
                """, mode);
    }
}
