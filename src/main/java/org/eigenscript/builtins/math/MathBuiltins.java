package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/** Angles are in radians, an argument outside a function's domain raises `value`, and a result past 1e308 stops there. */
final class MathBuiltins {
    private MathBuiltins() {}

    @Builtin(
            name = "floor",
            usage = "floor: expected a number",
            intrinsic = Intrinsic.FLOOR,
            doc = "The largest integer that is not above `x`.",
            effect = READS,
            pure = true)
    static double floor(double x) {
        return Math.floor(x);
    }

    @Builtin(
            name = "ceil",
            usage = "ceil: expected a number",
            intrinsic = Intrinsic.CEIL,
            doc = "The smallest integer that is not below `x`.",
            effect = READS,
            pure = true)
    static double ceil(double x) {
        return Math.ceil(x);
    }

    @Builtin(
            name = "round",
            usage = "round: expected a number",
            intrinsic = Intrinsic.ROUND,
            doc =
                    "The nearest integer, or the nearest number with so many decimal `places`, which may be negative; halves go away from zero.",
            effect = READS,
            pure = true)
    static double round(
            Caller caller,
            double x,
            @Param(optional = true, error = "round: places must be a number (got {type})") double places) {
        if (places == 0) {
            return Libm.round(x);
        }
        if (places != Math.rint(places)) {
            throw ScriptError.value("round: places must be an integer (got " + NumberText.inMessage(places) + ")");
        }
        return caller.mathFlags().clamp(Libm.round(x, (int) places));
    }

    @Builtin(
            name = "abs",
            usage = "abs: expected a number",
            intrinsic = Intrinsic.ABS,
            doc = "The magnitude of `x`.",
            effect = READS,
            pure = true)
    static double abs(double x) {
        return Math.abs(x);
    }

    @Builtin(
            name = "min",
            intrinsic = Intrinsic.MIN,
            doc = "The smallest of one or more numbers, or of those in a list or a buffer.",
            effect = READS,
            pure = true)
    static double min(Caller caller, @Window("[n1, n2, ...]") long arguments, int count) {
        return extreme(caller, "min", -1, arguments, count);
    }

    @Builtin(
            name = "max",
            intrinsic = Intrinsic.MAX,
            doc = "The largest of one or more numbers, or of those in a list or a buffer.",
            effect = READS,
            pure = true)
    static double max(Caller caller, @Window("[n1, n2, ...]") long arguments, int count) {
        return extreme(caller, "max", 1, arguments, count);
    }

    private static double extreme(Caller caller, String name, double direction, long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        long items = Arguments.spread(arguments, count);
        if (count == 1 && items == arguments) {
            long lone = Arguments.get(arguments, 0);
            if (Value.isBuffer(lone)) {
                // A buffer's numbers are laid out as values are.
                size = Buffers.length(lone);
                items = Buffers.data(lone);
            } else if (!Value.isNumber(lone)) {
                throw Tensors.notATensor(name, lone);
            }
        }
        if (size == 0) {
            throw ScriptError.value(name + ": expected at least one number (got none)");
        }
        double best = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < size; ) {
            for (int stretch = caller.heap().nextStretch(i, size); i < stretch; i++) {
                long item = Arguments.get(items, i);
                // Any other value reads as a NaN.
                if (!(Double.longBitsToDouble(item) * direction <= best)) {
                    if (!Value.isNumber(item)) {
                        throw Tensors.notANumber(name, Tensors.place(i), item);
                    }
                    best = Value.number(item) * direction > best ? Value.number(item) * direction : best;
                }
            }
        }
        return best * direction;
    }

    @Builtin(
            name = "sqrt",
            intrinsic = Intrinsic.SQRT,
            doc = "The square root of a number from 0 up, or of each in a tensor.",
            effect = READS,
            pure = true)
    static long sqrt(Caller caller, long x) {
        return Elementwise.map(caller, "sqrt", Operation.SQRT, x, 0);
    }

    @Builtin(name = "exp", doc = "e to the power of a number, or of each in a tensor.", effect = READS, pure = true)
    static long exp(Caller caller, long x) {
        return Elementwise.map(caller, "exp", Operation.EXP, x, 0);
    }

    @Builtin(
            name = "log",
            doc = "The natural logarithm of a positive number, or of each in a tensor.",
            effect = READS,
            pure = true)
    static long log(Caller caller, long x) {
        return Elementwise.map(caller, "log", Operation.LOG, x, 0);
    }

    @Builtin(
            name = "pow",
            intrinsic = Intrinsic.POW,
            doc =
                    "`base` to the power `exponent`; for tensors, item by item. A negative `base` needs a whole `exponent`, and 0 one that is not negative.",
            effect = READS,
            pure = true)
    static long pow(Caller caller, long base, long exponent) {
        return Elementwise.combine(caller, "pow", Operation.POWER, base, exponent);
    }

    /** Sets the `invalid` flag, and returns the error to raise. */
    static ScriptError outOfDomain(Caller caller, String message) {
        caller.mathFlags().invalid = true;
        return ScriptError.value(message);
    }

    private static double sineOrCosine(Caller caller, String name, double x) {
        if (Math.abs(x) > 1) {
            throw outOfDomain(caller, name + ": argument out of domain [-1, 1]");
        }
        return x;
    }

    @Builtin(name = "sin", doc = "The sine.", effect = READS, pure = true, usage = "sin: expected a number")
    static double sin(double x) {
        return Libm.sin(x);
    }

    @Builtin(name = "cos", doc = "The cosine.", effect = READS, pure = true, usage = "cos: expected a number")
    static double cos(double x) {
        return Libm.cos(x);
    }

    @Builtin(name = "tan", doc = "The tangent.", effect = READS, pure = true, usage = "tan: expected a number")
    static double tan(double x) {
        return Libm.tan(x);
    }

    @Builtin(
            name = "asin",
            usage = "asin: expected a number",
            doc = "The inverse sine of an `x` from -1 to 1.",
            effect = READS,
            pure = true)
    static double asin(Caller caller, double x) {
        return Libm.asin(sineOrCosine(caller, "asin", x));
    }

    @Builtin(
            name = "acos",
            usage = "acos: expected a number",
            doc = "The inverse cosine of an `x` from -1 to 1.",
            effect = READS,
            pure = true)
    static double acos(Caller caller, double x) {
        return Libm.acos(sineOrCosine(caller, "acos", x));
    }

    @Builtin(
            name = "atan",
            usage = "atan: expected a number",
            doc = "The inverse tangent.",
            effect = READS,
            pure = true)
    static double atan(double x) {
        return Libm.atan(x);
    }

    @Builtin(
            name = "atan2",
            usage = "atan2: expected [y, x]",
            doc = "The angle of the point (`x`, `y`), from minus pi to pi.",
            effect = READS,
            pure = true)
    static double atan2(double y, double x) {
        return Libm.atan2(y, x);
    }

    @Builtin(name = "pi", doc = "The number pi.", effect = READS, pure = true)
    static double pi() {
        return Math.PI;
    }

    @Builtin(
            name = "math_flags",
            special = Special.READ_MATH_FLAGS,
            doc =
                    "A dict of `overflow`, `invalid` and `underflow`, each true if that has happened since the flags were cleared. `invalid` is an argument outside a function's domain, which also raises.",
            effect = READS)
    static long flags(Caller caller) {
        Heap heap = caller.heap();
        MathFlags flags = caller.mathFlags();
        long dict = caller.hold(Dicts.create(heap));
        Dicts.putField(heap, dict, "overflow", Value.of(flags.overflow));
        Dicts.putField(heap, dict, "invalid", Value.of(flags.invalid));
        Dicts.putField(heap, dict, "underflow", Value.of(flags.underflow));
        return heap.retain(dict);
    }

    @Builtin(name = "clear_math_flags", doc = "Sets every flag to false.", effect = READS)
    static void clearFlags(Caller caller) {
        caller.mathFlags().clear();
    }
}
