package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;

/**
 * Applies arithmetic to every number of a tensor: a number, a buffer, or lists of those. The result is a list if either
 * operand is one.
 *
 * <p>A number goes with every item. A vector goes with every row of a matrix whose rows are as long, or else gives one
 * of its numbers to each row. Other operands pair up item by item, and must be equally long.
 */
final class Elementwise {
    enum Unary {
        SQRT,
        EXP,
        LOG,
        NEGATE,
        ZERO
    }

    enum Binary {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        POWER
    }

    private Elementwise() {}

    static long map(Caller caller, String builtin, Unary operation, long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.of(apply(caller, operation, Value.number(tensor)));
        }
        if (Value.isBuffer(tensor)) {
            return mapBuffer(caller, operation, tensor);
        }
        if (!Value.isList(tensor)) {
            throw Tensors.notATensor(builtin, tensor);
        }
        long result = Numbers.heldList(caller, Lists.size(tensor));
        mapInto(caller, builtin, operation, tensor, result, 0);
        return caller.heap().retain(result);
    }

    private static long mapBuffer(Caller caller, Unary operation, long buffer) {
        Heap heap = caller.heap();
        long result = Tensors.heldBufferLike(caller, buffer);
        for (int i = 0, count = Buffers.length(buffer); i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                Buffers.set(result, i, apply(caller, operation, Buffers.get(buffer, i)));
            }
        }
        return heap.retain(result);
    }

    private static void mapInto(Caller caller, String builtin, Unary operation, long list, long result, int depth) {
        Heap heap = Tensors.enter(caller, depth);
        for (int i = 0, count = Lists.size(list); i < count; i++) {
            heap.checkStop(i);
            long item = Lists.get(list, i);
            if (Value.isList(item)) {
                long row = Tensors.kept(caller, item);
                mapInto(caller, builtin, operation, row, Numbers.addRow(heap, result, Lists.size(row)), depth + 1);
            } else if (Value.isNumber(item)) {
                Lists.addToFresh(heap, result, Value.of(apply(caller, operation, Value.number(item))));
            } else {
                long buffer = Tensors.kept(caller, item);
                Lists.addToFresh(Tensors.enter(caller, depth), result, map(caller, builtin, operation, buffer));
            }
        }
    }

    private static double apply(Caller caller, Unary operation, double x) {
        return switch (operation) {
            case SQRT -> {
                if (x < 0) {
                    throw MathBuiltins.outOfDomain(caller, "sqrt: argument out of domain (negative)");
                }
                yield Math.sqrt(x);
            }
            case EXP -> caller.mathFlags().clamp(Libm.exp(x));
            case LOG -> {
                if (x <= 0) {
                    throw MathBuiltins.outOfDomain(caller, "log: argument out of domain (must be > 0)");
                }
                yield Libm.log(x);
            }
            case NEGATE -> -x;
            case ZERO -> 0;
        };
    }

    static long combine(Caller caller, String builtin, Binary operation, long a, long b) {
        if (Value.isNumber(a) && Value.isNumber(b)) {
            return Value.of(apply(caller, operation, Value.number(a), Value.number(b)));
        }
        if (!Value.isList(a) && !Value.isList(b)) {
            return combineBuffers(caller, builtin, operation, a, b);
        }
        long result = Numbers.heldList(caller, 0);
        combineInto(caller, builtin, operation, beside(caller, builtin, a), beside(caller, builtin, b), result, 0);
        return caller.heap().retain(result);
    }

    /** An operand that is, or stands beside, a list, as a list or a number. */
    private static long beside(Caller caller, String builtin, long operand) {
        if (Value.isList(operand) || Value.isNumber(operand)) {
            return Tensors.kept(caller, operand);
        }
        if (!Value.isBuffer(operand)) {
            throw Tensors.notATensor(builtin, operand);
        }
        return Tensors.unbuffered(caller, operand);
    }

    /** Whether {@code operand} goes whole with each item of {@code other}. */
    private static boolean repeats(long operand, long other) {
        return !Value.isList(operand)
                || (Tensors.hasRows(other)
                        && !Tensors.hasRows(operand)
                        && Lists.size(operand) == Tensors.length(Lists.get(other, 0)));
    }

    private static void combineInto(
            Caller caller, String builtin, Binary operation, long a, long b, long result, int depth) {
        Heap heap = Tensors.enter(caller, depth);
        boolean repeatsA = repeats(a, b);
        boolean repeatsB = repeats(b, a);
        int count = Lists.size(repeatsA ? b : a);
        if (!repeatsA && !repeatsB && Lists.size(b) != count) {
            throw Tensors.misfit(builtin, a, b);
        }
        Lists.reserve(heap, result, count);
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            long left = repeatsA ? a : Lists.get(a, i);
            long right = repeatsB ? b : Lists.get(b, i);
            if (Value.isNumber(left) && Value.isNumber(right)) {
                Lists.addToFresh(
                        heap, result, Value.of(apply(caller, operation, Value.number(left), Value.number(right))));
            } else if (Value.isList(left) && Value.isList(right)) {
                combineRows(caller, builtin, operation, left, right, result, depth);
            } else {
                combineUnlike(caller, builtin, operation, left, right, result, depth);
            }
        }
    }

    private static void combineRows(
            Caller caller, String builtin, Binary operation, long a, long b, long result, int depth) {
        combineInto(
                caller,
                builtin,
                operation,
                Tensors.kept(caller, a),
                Tensors.kept(caller, b),
                Numbers.addRow(caller.heap(), result, 0),
                depth + 1);
    }

    private static void combineUnlike(
            Caller caller, String builtin, Binary operation, long a, long b, long result, int depth) {
        Tensors.kept(caller, a);
        Tensors.kept(caller, b);
        if (Value.isList(a) || Value.isList(b)) {
            combineRows(
                    caller, builtin, operation, beside(caller, builtin, a), beside(caller, builtin, b), result, depth);
        } else {
            Lists.addToFresh(Tensors.enter(caller, depth), result, combineBuffers(caller, builtin, operation, a, b));
        }
    }

    /** For a buffer and a number, or two buffers. */
    private static long combineBuffers(Caller caller, String builtin, Binary operation, long a, long b) {
        Matrix left = operand(caller, builtin, a);
        Matrix right = operand(caller, builtin, b);
        boolean leftLeads = Value.isNumber(b) || (Value.isBuffer(a) && (!left.isFlat() || right.isFlat()));
        Matrix shape = leftLeads ? left : right;
        long result = Tensors.heldBufferLike(caller, shape.buffer());
        if (Value.isNumber(a) || Value.isNumber(b) || left.pairsWith(right)) {
            int stepA = Value.isNumber(a) ? 0 : 1;
            int stepB = Value.isNumber(b) ? 0 : 1;
            combineRun(caller, operation, left.buffer(), 0, stepA, right.buffer(), 0, stepB, result, 0, shape.size());
            return caller.heap().retain(result);
        }
        Matrix vector = leftLeads ? right : left;
        boolean alongRows = vector.size() == shape.columns();
        if (shape.isFlat() || !vector.isFlat() || (!alongRows && vector.size() != shape.rows())) {
            throw Tensors.misfit(builtin, a, b);
        }
        int step = alongRows ? 1 : 0;
        for (int row = 0, width = shape.columns(); row < shape.rows(); row++) {
            caller.heap().checkStop(row);
            int at = row * width;
            int from = alongRows ? 0 : row;
            if (leftLeads) {
                combineRun(caller, operation, a, at, 1, b, from, step, result, at, width);
            } else {
                combineRun(caller, operation, a, from, step, b, at, 1, result, at, width);
            }
        }
        return caller.heap().retain(result);
    }

    /** A number becomes a buffer of one. */
    private static Matrix operand(Caller caller, String builtin, long value) {
        if (Value.isBuffer(value)) {
            return Matrix.ofBuffer(value);
        }
        if (!Value.isNumber(value)) {
            throw Tensors.notATensor(builtin, value);
        }
        Matrix single = Matrix.create(caller, 1, 1, true);
        single.set(0, 0, Value.number(value));
        return single;
    }

    /** Fills {@code count} places of {@code result}. An operand with a step of 0 gives one number to them all. */
    private static void combineRun(
            Caller caller,
            Binary operation,
            long a,
            int fromA,
            int stepA,
            long b,
            int fromB,
            int stepB,
            long result,
            int to,
            int count) {
        Heap heap = caller.heap();
        MathFlags flags = caller.mathFlags();
        boolean isPlainSum = operation == Binary.ADD && stepA == 1 && stepB == 1;
        for (int i = 0; i < count; ) {
            int stretch = heap.nextStretch(i, count);
            if (isPlainSum) {
                // The commonest run has a loop that chooses nothing.
                for (; i < stretch; i++) {
                    Buffers.set(result, to + i, flags.clamp(Buffers.get(a, fromA + i) + Buffers.get(b, fromB + i)));
                }
            }
            for (; i < stretch; i++) {
                double x = Buffers.get(a, fromA + i * stepA);
                Buffers.set(result, to + i, apply(caller, operation, x, Buffers.get(b, fromB + i * stepB)));
            }
        }
    }

    private static double apply(Caller caller, Binary operation, double x, double y) {
        double result = switch (operation) {
            case ADD -> x + y;
            case SUBTRACT -> x - y;
            case MULTIPLY -> x * y;
            case DIVIDE -> {
                if (y == 0) {
                    throw ScriptError.value("divide: division by zero");
                }
                yield x / y;
            }
            case POWER -> power(caller, x, y);
        };
        return caller.mathFlags().clamp(result);
    }

    private static double power(Caller caller, double base, double exponent) {
        double power = Libm.pow(base, exponent);
        if (Double.isNaN(power) || (base == 0 && exponent < 0)) {
            throw MathBuiltins.outOfDomain(
                    caller,
                    "pow: " + NumberText.of(base) + " to the power " + NumberText.of(exponent)
                            + " is not a real number");
        }
        return power;
    }
}
