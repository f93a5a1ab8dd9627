package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class DeadCodeTest {
    @Test
    void anUnusedSumGoesButItsCheckStays() {
        assertChanges(Step.DEAD_CODE, """
                define f(x) as:
                    local unused is x + 1
                    return x
                f of 0.5
                """, """
                  b0:
                -   v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                -   v3: double = to_double v2
                -   v4: double = add v3, 1 (fraction)
                    return v2
                """);
    }

    @Test
    void anUnusedQuotientStaysBecauseItCanFail() {
        assertChanges(Step.DEAD_CODE, """
                define f(x, y) as:
                    local unused is x / y
                    return x
                f of [1, 3]
                """, """
                  b0:
                -   v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                    v3: number = check_number v1 @0 {}
                    v4: number = check_number v2 @0 {}
                    v5: double = to_double v3
                    v6: double = to_double v4
                    v7: double = divide v5, v6 (fraction) checked @0 {}
                    return v3
                """);
    }
}
