package org.eigenscript.jit.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.eigenscript.jit.WarmFunction;
import org.junit.jupiter.api.Test;

/** The tests of the passes show the rest of the form. */
class GraphTextTest {
    @Test
    void anInlinedFrameFollowsItsCaller() {
        String script = """
                define half(y) as:
                    return y / 2
                define f(x) as:
                    return half of x
                f of 3
                """;
        String expected = """
                b0:
                  v0: fn = parameter function
                  v1: value = parameter r0
                  v2: number = check_number v1 @3 {r2=<fn>} half@0 {r0=v1}
                  v3: double = multiply v2, 0.5 (fraction) @3 {r2=<fn>} half@0 {r0=v2}
                  goto -> b1
                b1:
                  return v3
                """;
        try (WarmFunction function = new WarmFunction("f", script, Map.of())) {
            assertEquals(expected, function.graph().toString());
        }
    }
}
