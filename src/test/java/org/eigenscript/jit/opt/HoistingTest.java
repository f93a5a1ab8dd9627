package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Op;
import org.eigenscript.jit.WarmFunction;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class HoistingTest {
    @Test
    void anInvariantAndItsGuardLeaveTheLoop() {
        assertChanges(Step.HOISTING, """
                define f(n, step) as:
                    loop while n > 0:
                        n is n - step
                    return n
                f of [2, 0.5]
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                    v2: value = parameter r1
                    v3: number = check_number v1 @3 {r2=v1}
                    v4: double = to_double v3
                +   v7: number = check_number v2 @3 {r2=v1}
                +   v8: double = to_double v7
                    goto -> b1 @3 {r2=v1}
                  b1: loop from b0, b2
                    v5: double = phi v4, v9
                    poll @3 {r2=v5}
                    v6: bool = compare v5 > 0
                    branch v5 > 0 -> b2, b3
                  b2:
                -   v7: number = check_number v2 @12 {r2=v5}
                -   v8: double = to_double v7
                    v9: double = subtract v5, v8 (fraction)
                    goto -> b1 @3 {r2=v9}
                  b3:
                    v10: number = box v5
                    return v10
                """);
    }

    @Test
    void aGuardThatHasFailedOutsideTheLoopStaysInIt() {
        assertLeavesAlone(Step.HOISTING, HoistingTest::afterHoistedGuardsFailed, """
                define f(n, step) as:
                    loop while n > 0:
                        n is n - step
                    return n
                f of [2, 0.5]
                """, """
                b0:
                  v0: fn = parameter function
                  v1: value = parameter r0
                  v2: value = parameter r1
                  v3: number = check_number v1 @3 {r2=v1}
                  v4: double = to_double v3
                  goto -> b1 @3 {r2=v1}
                b1: loop from b0, b2
                  v5: double = phi v4, v9
                  poll @3 {r2=v5}
                  v6: bool = compare v5 > 0
                  branch v5 > 0 -> b2, b3
                b2:
                  v7: number = check_number v2 @12 {r2=v5}
                  v8: double = to_double v7
                  v9: double = subtract v5, v8 (fraction)
                  goto -> b1 @3 {r2=v9}
                b3:
                  v10: number = box v5
                  return v10
                """);
    }

    @Test
    void aReadStaysInALoopThatWritesThere() {
        assertChanges(Step.HOISTING, """
                define f(xs) as:
                    loop while xs[0]:
                        xs[0] is 0
                f of ([1])
                """, """
                  b0:
                    v0: fn = parameter function
                    v1: value = parameter r0
                +   v2: raw = untag v1 as list @0 {}
                +   v3: int 0..2147483647 = load [v2 + 8]
                +   guard 0 <u v3 @0 {}
                +   v4: raw = load [v2 + 16]
                    goto -> b1 @0 {}
                  b1: loop from b0, b4
                    poll @0 {}
                -   v2: raw = untag v1 as list @2 {}
                -   v3: int 0..2147483647 = load [v2 + 8]
                -   guard 0 <u v3 @2 {}
                -   v4: raw = load [v2 + 16]
                    v5: value = load [v4]
                    v6: number = check_number v5 @2 {}
                    goto -> b2
                  b2:
                    v7: double = to_double v6
                    branch v7 != 0 -> b3, b5
                  b3:
                    store [v4], 0
                    goto -> b4
                  b4:
                    goto -> b1 @0 {}
                  b5:
                    return null
                """);
    }

    private static Graph afterHoistedGuardsFailed(WarmFunction function) {
        int[] code = function.chunk.code;
        for (int pc = 0; pc < code.length; pc += Op.at(code, pc).length(code, pc)) {
            function.chunk.feedback.seen[pc] |= Feedback.NO_HOISTING;
        }
        return function.graph();
    }
}
