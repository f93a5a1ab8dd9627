package org.eigenscript.builtins.math;

import java.util.function.Supplier;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SeedSwitch;
import org.eigenscript.vm.library.Caller;

/** A VM's one sequence of pseudo-random numbers: POSIX's 48-bit generator, so that seeded programs repeat anywhere. */
public final class RandomSequence {
    static final int INTEGER_BITS = 31;

    private static final int STATE_BITS = 48;
    private static final long MULTIPLIER = 0x5_DEEC_E66DL;
    private static final long INCREMENT = 11;
    private static final long SEED_LOW_BITS = 0x330E;

    /** A class in place of a lambda, whose first use would cost start-up time. */
    private static final class Maker implements Supplier<RandomSequence> {
        private final Host host;

        Maker(Host host) {
            this.host = host;
        }

        @Override
        public RandomSequence get() {
            RandomSequence sequence = new RandomSequence();
            Long given = SeedSwitch.read(host);
            sequence.seed(given != null ? given.intValue() : Long.hashCode(host.randomSeed()));
            return sequence;
        }
    }

    private long state;

    private RandomSequence() {}

    public static RandomSequence of(Caller caller) {
        return caller.state(RandomSequence.class, new Maker(caller.host()));
    }

    synchronized void seed(int seed) {
        state = Integer.toUnsignedLong(seed) << Short.SIZE | SEED_LOW_BITS;
    }

    private synchronized long step() {
        state = (state * MULTIPLIER + INCREMENT) & ((1L << STATE_BITS) - 1);
        return state;
    }

    /** From 0 up to, but not including, 1. */
    public double nextFraction() {
        return (double) step() / (1L << STATE_BITS);
    }

    /** A non-negative integer of {@link #INTEGER_BITS} bits. */
    long nextInteger() {
        return step() >> (STATE_BITS - INTEGER_BITS);
    }
}
