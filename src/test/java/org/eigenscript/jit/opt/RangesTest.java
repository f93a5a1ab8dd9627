package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class RangesTest {
    @Test
    void aBoundedSumLosesItsSnapshot() {
        assertChanges(Step.RANGES, """
                define f(x) as:
                    return (x & 255) + 1
                f of 2
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                    v3: double = to_double v2
                    v4: int = truncate v3
                -   v5: int = bit_and v4, 255 @0 {}
                -   v6: int = add v5, 1 @4 {r2=v5}
                +   v5: int 0..255 = bit_and v4, 255
                +   v6: int 1..256 = add v5, 1
                    v7: double = to_double v6
                    v8: number = box v7
                    return v8
                """);
    }

    @Test
    void aProductThatMayBeInexactOrNegativeZeroIsChecked() {
        assertChanges(Step.RANGES, """
                define f(x, y) as:
                    return (x * y) & 255
                f of [2, 3]
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                    v3: number = check_number v1 @0 {}
                    v4: number = check_number v2 @0 {}
                -   v5: int = to_int v3 @0 {}
                -   v6: int = to_int v4 @0 {}
                -   v7: int = multiply v5, v6 @0 {}
                -   v8: int = bit_and v7, 255 @4 {r3=v7}
                +   v5: int -2147483648..2147483647 = to_int v3 @0 {}
                +   v6: int -2147483648..2147483647 = to_int v4 @0 {}
                +   v7: int -2147483648..2147483647 = multiply v5, v6 checked zero-checked @0 {}
                +   v8: int 0..255 = bit_and v7, 255
                    v9: double = to_double v8
                    v10: number = box v9
                    return v10
                """);
    }

    @Test
    void aQuotientKeepsItsCheck() {
        assertChanges(Step.RANGES, """
                define f(x, y) as:
                    return x / y
                f of [1, 3]
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                    v3: number = check_number v1 @0 {}
                    v4: number = check_number v2 @0 {}
                    v5: double = to_double v3
                    v6: double = to_double v4
                -   v7: double = divide v5, v6 (fraction) @0 {}
                +   v7: double = divide v5, v6 (fraction) checked @0 {}
                    v8: number = box v7
                    return v8
                """);
    }
}
