package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class ValueNumberingTest {
    @Test
    void equalSumsAreShared() {
        assertChanges(Step.VALUE_NUMBERING, """
                define f(x) as:
                    return (x + 1) * (x + 1)
                f of 0.5
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                    v3: double = add v2, 1 (fraction) @0 {}
                -   v4: double = add v2, 1 (fraction) @4 {r2=v3}
                -   v5: double = multiply v3, v4 (fraction) @8 {r2=v3, r3=v4}
                +   v5: double = multiply v3, v3 (fraction) @8 {r2=v3, r3=v3}
                    return v5
                """);
    }

    @Test
    void aReadAfterAWriteIsTheValueWritten() {
        assertChanges(Step.VALUE_NUMBERING, """
                define f(xs) as:
                    xs[0] is 7
                    return xs[0]
                f of ([1])
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: raw = untag v1 as list @0 {}
                    v3: int 0..2147483647 = load [v2 + 8]
                    guard 0 <u v3 @0 {}
                -   v4: raw = untag v1 as list @0 {}
                -   v5: raw = load [v4 + 16]
                -   v6: raw = untag v1 as list @0 {}
                +   v5: raw = load [v2 + 16]
                    v7: value = load [v5]
                    guard v7 <u first_heap @0 {}
                    store [v5], 7
                    goto -> b1
                  b1:
                -   v8: raw = untag v1 as list @4 {}
                -   v9: int 0..2147483647 = load [v8 + 8]
                -   guard 0 <u v9 @4 {}
                -   v10: raw = untag v1 as list @4 {}
                -   v11: raw = load [v10 + 16]
                -   v12: value = load [v11]
                -   v13: number = check_number v12 @4 {}
                    goto -> b2
                  b2:
                -   return v13
                +   return 7
                """);
    }

    @Test
    void aReadIsRepeatedAfterAWriteThatMayHitIt() {
        assertChanges(Step.VALUE_NUMBERING, """
                define f(xs, ys) as:
                    local old is xs[0]
                    ys[0] is 7
                    return xs[0] - old
                f of [[1], [2]]
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                    v3: raw = untag v1 as list @0 {}
                    v4: int 0..2147483647 = load [v3 + 8]
                    guard 0 <u v4 @0 {}
                -   v5: raw = untag v1 as list @0 {}
                -   v6: raw = load [v5 + 16]
                +   v6: raw = load [v3 + 16]
                    v7: value = load [v6]
                    v8: number = check_number v7 @0 {}
                    goto -> b1
                  b1:
                    v9: raw = untag v2 as list @4 {r2=v8}
                    v10: int 0..2147483647 = load [v9 + 8]
                    guard 0 <u v10 @4 {r2=v8}
                -   v11: raw = untag v2 as list @4 {r2=v8}
                -   v12: raw = load [v11 + 16]
                -   v13: raw = untag v2 as list @4 {r2=v8}
                +   v12: raw = load [v9 + 16]
                    v14: value = load [v12]
                    guard v14 <u first_heap @4 {r2=v8}
                    store [v12], 7
                    goto -> b2
                  b2:
                -   v15: raw = untag v1 as list @8 {r2=v8}
                -   v16: int 0..2147483647 = load [v15 + 8]
                -   guard 0 <u v16 @8 {r2=v8}
                -   v17: raw = untag v1 as list @8 {r2=v8}
                -   v18: raw = load [v17 + 16]
                -   v19: value = load [v18]
                +   v19: value = load [v6]
                    v20: number = check_number v19 @8 {r2=v8}
                    goto -> b3
                  b3:
                    v21: double = subtract v20, v8 @12 {r2=v8, r4=v20}
                    return v21
                """);
    }

    @Test
    void siblingBranchesShareNothing() {
        assertLeavesAlone(Step.VALUE_NUMBERING, """
                define f(x) as:
                    if x > 0:
                        return x + 1
                    return x + 1
                f of 0.5
                f of (-0.5)
                """, """
                b0:
                  v0: fn = parameter function
                  v1: value = parameter r0
                  v2: number = check_number v1 @0 {}
                  v3: bool = compare v2 > 0
                  branch v2 > 0 -> b1, b2
                b1:
                  v4: double = add v2, 1 (fraction) @7 {}
                  return v4
                b2:
                  v5: double = add v2, 1 (fraction) @13 {}
                  return v5
                """);
    }

    @Test
    void equalConversionsAreShared() {
        assertChanges(Step.FINAL_VALUE_NUMBERING, """
                define f(x) as:
                    return x * x
                f of 0.5
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: number = check_number v1 @0 {}
                    v3: double = to_double v2
                -   v4: double = to_double v2
                -   v5: double = multiply v3, v4 (fraction)
                +   v5: double = multiply v3, v3 (fraction)
                    v6: number = box v5
                    return v6
                """);
    }

    @Test
    void sumsAreSharedOnceThePhiBetweenThemHasGone() {
        assertChanges(Step.VALUE_NUMBERING_AGAIN, """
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
                    v8: double = add v3, 1 @22 {r1=v3, r2=v3}
                -   v9: double = add v3, 1 @26 {r2=v3, r5=v8}
                -   v10: double = multiply v8, v9 @30 {r5=v8, r6=v9}
                +   v10: double = multiply v8, v8 @30 {r5=v8, r6=v8}
                    return v10
                """);
    }
}
