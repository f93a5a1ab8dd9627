package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.Locale;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Window;

/** Operands are cut to 64-bit integers, as they are for the bit operators. */
final class BitBuiltins {
    private static final int MAX_NIBBLES = 1 << 20;

    private BitBuiltins() {}

    @Builtin(
            name = "bit_and",
            intrinsic = Intrinsic.BIT_AND,
            doc = "`a & b`.",
            effect = READS,
            pure = true,
            usage = "bit_and expects [number, number]")
    static double and(double a, double b) {
        return (double) (Libm.toInt64(a) & Libm.toInt64(b));
    }

    @Builtin(
            name = "bit_or",
            intrinsic = Intrinsic.BIT_OR,
            doc = "`a | b`.",
            effect = READS,
            pure = true,
            usage = "bit_or expects [number, number]")
    static double or(double a, double b) {
        return (double) (Libm.toInt64(a) | Libm.toInt64(b));
    }

    @Builtin(
            name = "bit_xor",
            intrinsic = Intrinsic.BIT_XOR,
            doc = "`a ^ b`.",
            effect = READS,
            pure = true,
            usage = "bit_xor expects [number, number]")
    static double xor(double a, double b) {
        return (double) (Libm.toInt64(a) ^ Libm.toInt64(b));
    }

    @Builtin(
            name = "bit_not",
            intrinsic = Intrinsic.BIT_NOT,
            doc = "`~a`.",
            effect = READS,
            pure = true,
            usage = "bit_not expects a number")
    static double not(double a) {
        return (double) ~Libm.toInt64(a);
    }

    @Builtin(
            name = "bit_shl",
            intrinsic = Intrinsic.BIT_SHL,
            doc = "`a << count`. The count is taken modulo 64.",
            effect = READS,
            pure = true,
            usage = "bit_shl expects [number, number]")
    static double shiftLeft(double a, double count) {
        return (double) (Libm.toInt64(a) << Libm.toInt64(count));
    }

    @Builtin(
            name = "bit_shr",
            intrinsic = Intrinsic.BIT_SHR,
            doc = "`a >> count`, which keeps the sign. The count is taken modulo 64.",
            effect = READS,
            pure = true,
            usage = "bit_shr expects [number, number]")
    static double shiftRight(double a, double count) {
        return (double) (Libm.toInt64(a) >> Libm.toInt64(count));
    }

    @Builtin(
            name = "hex",
            doc =
                    "Upper-case hexadecimal digits, padded with zeros to `nibbles`. A `number` that is not an integer from 0 to 2^53 raises `value`.",
            effect = READS,
            pure = true)
    static String hex(@Window("[number, nibbles?]") long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        Arguments.requireAtMost("hex", 2, size);
        long items = Arguments.spread(arguments, count);
        long first = size > 0 ? Arguments.get(items, 0) : Value.NULL;
        long nibbles = size > 1 ? Arguments.get(items, 1) : Value.ZERO;
        boolean isShort = size < (Arguments.isLoneList(arguments, count) ? 2 : 1);
        if (isShort || !Value.isNumber(first) || !Value.isNumber(nibbles)) {
            throw ScriptError.type("hex requires a number or [number, nibbles]");
        }
        double number = Value.number(first);
        if (number < 0 || number > 0x1p53 || number != Math.rint(number)) {
            throw ScriptError.value("hex requires a non-negative integer (got " + NumberText.inMessage(number) + ")");
        }
        if (Value.number(nibbles) > MAX_NIBBLES) {
            throw ScriptError.limit("hex: too many nibbles (the limit is " + MAX_NIBBLES + ")");
        }
        String digits = Long.toHexString((long) number).toUpperCase(Locale.ROOT);
        return "0".repeat(Math.max(digits.length(), (int) Value.number(nibbles)) - digits.length()) + digits;
    }
}
