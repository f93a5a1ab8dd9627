package org.eigenscript.jit;

import java.util.Random;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.lir.NativeContext;

/**
 * Fails guards that hold, for {@code EIGS_DEOPT_STRESS}. Each guard counts {@link NativeContext#GUARDS_LEFT} down, and takes
 * its exit at zero. Nothing is blamed for that, so the code stays as speculative as it was.
 */
final class DeoptStress {
    /** The gaps between failures are spread evenly over this many powers of two, so that some reach deep into a loop. */
    private static final int SCALES = 9;

    private final Random random;

    DeoptStress(String seed) {
        random = new Random(seed.hashCode());
    }

    /** Called before each entry into machine code. */
    void arm(long context) {
        if (hasStruck(context)) {
            Memory.putInt(context + NativeContext.GUARDS_LEFT, 1 + random.nextInt(2 << random.nextInt(SCALES)));
        }
    }

    boolean hasStruck(long context) {
        return Memory.getInt(context + NativeContext.GUARDS_LEFT) == 0;
    }
}
