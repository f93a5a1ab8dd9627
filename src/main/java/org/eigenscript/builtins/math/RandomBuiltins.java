package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** The generator is POSIX's {@code drand48}, which is not fit for secrets. */
final class RandomBuiltins {
    private RandomBuiltins() {}

    @Builtin(
            name = "random",
            tape = TapeRole.RECORDED,
            doc = "A number from 0 up to, but not including, 1.",
            effect = READS)
    static double random(Caller caller) {
        return RandomSequence.of(caller).nextFraction();
    }

    @Builtin(
            name = "random_int",
            tape = TapeRole.RECORDED_IF_VALID,
            doc =
                    "An integer from `low` to `high`, both included. A span of no integers, or of more than 2^31, raises `value`.",
            effect = READS)
    static double integer(Caller caller, double low, double high) {
        if (low < -0x1p63 || low >= 0x1p63 || high < -0x1p63 || high >= 0x1p63) {
            throw ScriptError.value("random_int: bounds must be finite and within int64 range");
        }
        long first = (long) low;
        if ((long) high < first) {
            throw ScriptError.value(
                    "random_int: low must not be above high (got " + first + " and " + (long) high + ")");
        }
        long span = (long) high - first + 1;
        if (Long.compareUnsigned(span, 1L << RandomSequence.INTEGER_BITS) > 0) {
            throw ScriptError.value("random_int: range span " + Long.toUnsignedString(span)
                    + " exceeds 2^31 (lrand48 supplies 31 bits)");
        }
        return (double) (first + RandomSequence.of(caller).nextInteger() % span);
    }

    @Builtin(
            name = "seed_random",
            usage = "seed_random: expected a number",
            doc = "Restarts the sequence from the lowest 32 bits of `seed`. Returns true.",
            effect = READS)
    static boolean seed(Caller caller, double seed) {
        RandomSequence.of(caller).seed((int) Libm.toInt64(seed));
        return true;
    }
}
