package org.eigenscript.jit.backend.x64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Objects;
import java.util.Random;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.Targets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The kernels that pass over text stop at the first place that they must. {@code TensorKernelsTest} has those for numbers. */
class X64KernelsTest {
    private static final int LENGTH = 256;

    private final long text = Memory.allocate(2 * LENGTH);
    private final Random random = new Random(1);

    @BeforeEach
    void needsKernels() {
        assumeTrue(Targets.kernels() != null);
    }

    @AfterEach
    void free() {
        Memory.free(text);
    }

    private static Kernels kernels() {
        return Objects.requireNonNull(Targets.kernels());
    }

    @Test
    void aSetOfAnyOneByteFindsThatByteAlone() {
        for (int value = 0; value < LENGTH; value++) {
            Memory.putByte(text + value, value);
        }
        for (int value = 0; value < LENGTH; value++) {
            boolean[] members = new boolean[LENGTH];
            members[value] = true;
            assertEquals(value, kernels().skipToSet(text, LENGTH, Kernels.byteSet(members)));
            assertEquals(value / 32 * 32, kernels().skipToSet(text, value, Kernels.byteSet(members)));
        }
    }

    @Test
    void aNeedleIsFoundAtEveryPlacePastWhatHasOnlyItsEnds() {
        long needle = text + LENGTH + 64;
        for (int place = 0; place < LENGTH; place++) {
            int length = 3 + random.nextInt(40);
            Memory.fill(text, 2 * LENGTH, 'a');
            Memory.putByte(needle + length / 2, 0xE9);
            Memory.copy(needle, text + place, length);
            assertEquals(place, kernels().skipToNeedle(text, LENGTH, needle, length));
        }
    }
}
