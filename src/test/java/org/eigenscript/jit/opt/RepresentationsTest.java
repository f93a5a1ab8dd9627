package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class RepresentationsTest {
    @Test
    void aSumThatFeedsABitOperationIsAnInteger() {
        assertChanges(Step.REPRESENTATIONS, """
                define f(x) as:
                    return (x + 1) & 255
                f of 2
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                -   v3: double = add v2, 1 @0 {}
                +   v5: int = to_int v2 @0 {}
                +   v3: int = add v5, 1 @0 {}
                    v4: int = bit_and v3, 255 @4 {r2=v3}
                -   return v4
                +   v6: double = to_double v4
                +   v7: number = box v6
                +   return v7
                """);
    }

    @Test
    void aSumThatNothingNeedsAsAnIntegerStaysADouble() {
        assertChanges(Step.REPRESENTATIONS, """
                define f(x) as:
                    return x + 1
                f of 2
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                -   v3: double = add v2, 1 @0 {}
                -   return v3
                +   v4: double = to_double v2
                +   v3: double = add v4, 1 @0 {}
                +   v5: number = box v3
                +   return v5
                """);
    }

    @Test
    void aSumThatHasBeenAFractionStaysADouble() {
        assertChanges(Step.REPRESENTATIONS, """
                define f(x) as:
                    return (x + 1) & 255
                f of 2.5
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                -   v3: double = add v2, 1 (fraction) @0 {}
                -   v4: int = bit_and v3, 255 (fraction)
                +   v6: double = to_double v2
                +   v3: double = add v6, 1 (fraction) @0 {}
                +   v7: int = truncate v3
                +   v4: int = bit_and v7, 255 (fraction)
                    v5: double = to_double v4
                -   return v5
                +   v8: number = box v5
                +   return v8
                """);
    }
}
