package org.eigenscript.jit.opt;

import static org.eigenscript.jit.opt.Passes.assertChanges;
import static org.eigenscript.jit.opt.Passes.assertLeavesAlone;

import org.eigenscript.jit.opt.Optimizer.Step;
import org.junit.jupiter.api.Test;

class SwitchesTest {
    @Test
    void eightTestsBecomeOneSearch() {
        assertChanges(Step.SWITCHES, """
                define f(x) as:
                    if x == 1:
                        return 10
                    if x == 2:
                        return 20
                    if x == 3:
                        return 30
                    if x == 4:
                        return 40
                    if x == 5:
                        return 50
                    if x == 6:
                        return 60
                    if x == 7:
                        return 70
                    if x == 8:
                        return 80
                    return 0
                for i in range of 9:
                    f of i
                """, """
                  b0:
                    v0: value = parameter r0
                    v1: number = check_number v0 @0 {}
                    v2: double = to_double v1
                -   branch v2 == 1 -> b1, b2
                +   switch v2, 1, 2, 3, 4, 5, 6, 7, 8 -> b1, b2, b3, b4, b5, b6, b7, b8, b9
                  b1:
                    return 10
                  b2:
                -   branch v2 == 2 -> b3, b4
                +   return 20
                  b3:
                -   return 20
                +   return 30
                  b4:
                -   branch v2 == 3 -> b5, b6
                +   return 40
                  b5:
                -   return 30
                +   return 50
                  b6:
                -   branch v2 == 4 -> b7, b8
                +   return 60
                  b7:
                -   return 40
                +   return 70
                  b8:
                -   branch v2 == 5 -> b9, b10
                +   return 80
                  b9:
                -   return 50
                - b10:
                -   branch v2 == 6 -> b11, b12
                - b11:
                -   return 60
                - b12:
                -   branch v2 == 7 -> b13, b14
                - b13:
                -   return 70
                - b14:
                -   branch v2 == 8 -> b15, b16
                - b15:
                -   return 80
                - b16:
                    return 0
                """);
    }

    @Test
    void sevenTestsStayAChain() {
        assertLeavesAlone(Step.SWITCHES, """
                define f(x) as:
                    if x == 1:
                        return 10
                    if x == 2:
                        return 20
                    if x == 3:
                        return 30
                    if x == 4:
                        return 40
                    if x == 5:
                        return 50
                    if x == 6:
                        return 60
                    if x == 7:
                        return 70
                    return 0
                for i in range of 8:
                    f of i
                """, """
                b0:
                  v0: value = parameter r0
                  v1: number = check_number v0 @0 {}
                  v2: double = to_double v1
                  branch v2 == 1 -> b1, b2
                b1:
                  return 10
                b2:
                  branch v2 == 2 -> b3, b4
                b3:
                  return 20
                b4:
                  branch v2 == 3 -> b5, b6
                b5:
                  return 30
                b6:
                  branch v2 == 4 -> b7, b8
                b7:
                  return 40
                b8:
                  branch v2 == 5 -> b9, b10
                b9:
                  return 50
                b10:
                  branch v2 == 6 -> b11, b12
                b11:
                  return 60
                b12:
                  branch v2 == 7 -> b13, b14
                b13:
                  return 70
                b14:
                  return 0
                """);
    }
}
