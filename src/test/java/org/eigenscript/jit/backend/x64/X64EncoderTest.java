package org.eigenscript.jit.backend.x64;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.eigenscript.testing.Operations;
import org.junit.jupiter.api.Test;

/** What single operations cannot show of the x86-64 encoder: the forms of jumps, alignment and the pool of literals. */
class X64EncoderTest {
    @Test
    void aForwardJumpHasFourBytesOfDistance() {
        assertEquals(
                "e9 0a 00 00 00 48 39 c8 0f 84 01 00 00 00 c3",
                encode(List.of("JUMP", "BRANCH a=r0 b=r1", "RETURN_FROM_HELPER", "LABEL")));
    }

    @Test
    void aBackwardJumpIsShortWhileItReaches() {
        assertEquals("c3 ".repeat(126) + "eb 80", jumpBackOver(126));
        assertEquals("c3 ".repeat(127) + "e9 7c ff ff ff", jumpBackOver(127));
    }

    private static String jumpBackOver(int bytes) {
        List<String> code = new ArrayList<>(List.of("LABEL"));
        code.addAll(Collections.nCopies(bytes, "RETURN_FROM_HELPER"));
        code.add("JUMP");
        return encode(code);
    }

    @Test
    void aLoopStartsOnASixteenByteBoundary() {
        assertEquals(
                "c3 0f 1f 84 00 00 00 00 00 0f 1f 80 00 00 00 00 eb fe",
                encode(List.of("RETURN_FROM_HELPER", "LOOP_LABEL", "JUMP")));
    }

    @Test
    void equalLiteralsShareTheirBytes() {
        assertEquals(
                "48 23 05 09 00 00 00 48 0b 0d 02 00 00 00 66 90 00 00 00 00 01 00 00 00",
                encode(List.of("AND d=r0 a=r0 immediate=0x100000000", "OR d=r1 a=r1 immediate=0x100000000")));
    }

    private static String encode(List<String> operations) {
        return Operations.encode(new X64Backend(), operations);
    }
}
