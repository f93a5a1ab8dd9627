package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class OwnershipTest {
    @Test
    void aBorrowedResultIsRetained() {
        assertChanges(Step.OWNERSHIP, """
                define f(x) as:
                    return x
                f of "a"
                """, """
                  b0:
                    v0: value = parameter r0
                +   retain v0
                    return v0
                """);
    }

    @Test
    void aListIsReleasedOnThePathThatDropsIt() {
        assertChanges(Step.OWNERSHIP, """
                define f(x) as:
                    local box is [1]
                    if x > 0:
                        return box
                    return null
                f of 1
                f of 0
                """, """
                  b0:
                    v0: value = parameter r0
                    v1: list = allocate 0x100000001, 1
                -   v2: number = check_number v0 @4 {r1=v1}
                +   v2: number = check_number v0 @4 {r1=v1} owns v1
                    v3: double = to_double v2
                    branch v3 > 0 -> b1, b2
                  b1:
                    return v1
                  b2:
                +   release v1
                    return null
                """);
    }

    @Test
    void aNewListIsHandedOverWithoutCounting() {
        assertLeavesAlone(Step.OWNERSHIP, """
                define f() as:
                    return [1]
                f of []
                """, """
                b0:
                  v0: list = allocate 0x100000001, 1
                  return v0
                """);
    }

    @Test
    void aNumberIsNotCounted() {
        assertLeavesAlone(Step.OWNERSHIP, """
                define f(x) as:
                    return x + 1
                f of 0.5
                """, """
                b0:
                  v0: value = parameter r0
                  v1: number = check_number v0 @0 {}
                  v2: double = to_double v1
                  v3: double = add v2, 1 (fraction)
                  v4: number = box v3
                  return v4
                """);
    }
}
