package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.jit.WarmFunction;
import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class ScalarsTest {
    @Test
    void aListThatOnlyASnapshotNamesIsNotMade() {
        assertChanges(Step.SCALARS, """
                define f(x) as:
                    local box is [x]
                    local y is x + 1
                    return box[0]
                f of 0.5
                """, """
                  b0:
                    v0: value = parameter r0
                -   v1: list = allocate 0x100000001, v0
                -   v2: number = check_number v0 @4 {r1=v1}
                +   v2: number = check_number v0 @4 {r1=new list(0x100000001, v0)}
                    goto -> b1
                  b1:
                    return v2
                """);
    }

    @Test
    void aListThatIsReturnedIsMade() {
        assertLeavesAlone(Step.SCALARS, """
                define f(x) as:
                    return [x]
                f of 0.5
                """, """
                b0:
                  v0: value = parameter r0
                  v1: list = allocate 0x100000001, v0
                  return v1
                """);
    }

    @Test
    void aListIsMadeOnceThereAreThreads() {
        assertLeavesAlone(Step.SCALARS, WarmFunction::threadedGraph, """
                define f(x, y) as:
                    local box is [x]
                    if y > 0:
                        return null
                    return box
                f of [1, 1]
                """, """
                b0:
                  v0: value = parameter r0
                  v1: value = parameter r1
                  v2: list = allocate 0x100000001, v0
                  v3: number = check_number v1 @4 {r2=v2}
                  v4: double = to_double v3
                  guard v4 > 0 @8 {r2=v2, r3=false}
                  return null
                """);
    }

    @Test
    void aListForAPathThatHasNeverRunIsNotMade() {
        assertChanges(Step.SCALARS, """
                define f(x, y) as:
                    local box is [x]
                    if y > 0:
                        return null
                    return box
                f of [1, 1]
                """, """
                  b0:
                    v0: value = parameter r0
                    v1: value = parameter r1
                -   v2: list = allocate 0x100000001, v0
                -   v3: number = check_number v1 @4 {r2=v2}
                +   v3: number = check_number v1 @4 {r2=new list(0x100000001, v0)}
                    v4: double = to_double v3
                -   guard v4 > 0 @8 {r2=v2, r3=false}
                +   guard v4 > 0 @8 {r2=new list(0x100000001, v0), r3=false}
                    return null
                """);
    }
}
