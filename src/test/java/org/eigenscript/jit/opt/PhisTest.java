package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class PhisTest {
    @Test
    void aLoopVariableThatStaysANumberIsCheckedOnceOnTheWayIn() {
        assertChanges(Step.PHIS, """
                define f(n) as:
                    loop while n > 0:
                        n is n - 1
                    return n
                f of 2
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                +   v6: number = check_number v1 @3 {r1=v1}
                    goto -> b1 @3 {r1=v1}
                  b1: loop from b0, b2
                -   v2: value = phi v1, v5
                +   v2: number = phi v6, v5
                    poll @3 {r1=v2}
                    v3: number = check_number v2 @5 {r1=v2}
                    v4: bool = compare v3 > 0
                    branch v3 > 0 -> b2, b3
                  b2:
                    v5: double = subtract v3, 1 @12 {r1=v3}
                    goto -> b1 @3 {r1=v5}
                  b3:
                    return v3
                """);
    }

    @Test
    void aPhiOfOneValueGoes() {
        assertChanges(Step.PHIS, """
                define f(x, n) as:
                    loop while n > 0:
                        x is x
                        n is n - 1
                    return x
                f of ["a", 2]
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                +   v8: number = check_number v2 @6 {r2=v1, r3=v2}
                    goto -> b1 @6 {r2=v1, r3=v2}
                  b1: loop from b0, b2
                -   v3: value = phi v1, v3
                -   v4: value = phi v2, v7
                -   poll @6 {r2=v3, r3=v4}
                -   v5: number = check_number v4 @8 {r2=v3, r3=v4}
                +   v4: number = phi v8, v7
                +   poll @6 {r2=v1, r3=v4}
                +   v5: number = check_number v4 @8 {r2=v1, r3=v4}
                    v6: bool = compare v5 > 0
                    branch v5 > 0 -> b2, b3
                  b2:
                -   v7: double = subtract v5, 1 @18 {r2=v3, r3=v5}
                -   goto -> b1 @6 {r2=v3, r3=v7}
                +   v7: double = subtract v5, 1 @18 {r2=v1, r3=v5}
                +   goto -> b1 @6 {r2=v1, r3=v7}
                  b3:
                -   return v3
                +   return v1
                """);
    }

    @Test
    void aPhiOfTwoValuesStays() {
        assertLeavesAlone(Step.PHIS, """
                define f(x) as:
                    local y is "none"
                    if x > 0:
                        y is 1
                    return y
                f of 1
                f of 0
                """, """
                b0:
                  v0: fn = parameter function
                  v1: value = parameter r0
                  v2: number = check_number v1 @3 {r1="none"}
                  v3: bool = compare v2 > 0
                  branch v2 > 0 -> b1, b3
                b1:
                  goto -> b2
                b2:
                  goto -> b4
                b3:
                  goto -> b4
                b4: from b2, b3
                  v4: value = phi 1, "none"
                  return v4
                """);
    }

    @Test
    void aPhiGoesOnceAReadIsKnownToBeItsOtherInput() {
        assertChanges(Step.PHIS_AGAIN, """
                define f(x) as:
                    local y is x + 1
                    local z is y
                    if x > 0:
                        local box is [y]
                        z is box[0]
                    return (y + 1) * (z + 1)
                f of 1
                f of 0
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                    v3: double = add v2, 1 @0 {}
                    v4: bool = compare v2 > 0
                    branch v2 > 0 -> b1, b2
                  b1:
                    v5: list = allocate 0x100000001, v3
                    v6: raw = untag v5 as list
                    v7: raw = load [v6 + 16]
                    goto -> b3
                  b2:
                    goto -> b4
                  b3:
                    goto -> b4
                  b4: from b2, b3
                -   v8: number = phi v3, v3
                -   v9: double = add v3, 1 @22 {r1=v3, r2=v8}
                -   v10: double = add v8, 1 @26 {r2=v8, r5=v9}
                +   v9: double = add v3, 1 @22 {r1=v3, r2=v3}
                +   v10: double = add v3, 1 @26 {r2=v3, r5=v9}
                    v11: double = multiply v9, v10 @30 {r5=v9, r6=v10}
                    return v11
                """);
    }
}
