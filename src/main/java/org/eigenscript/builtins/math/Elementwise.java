package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Caller;

/**
 * Applies arithmetic to every number of a tensor: a number, a buffer, or lists of those. The result is a list if either
 * operand is one.
 *
 * <p>A number goes with every item. A vector goes with every row of a matrix whose rows are as long, or else gives one
 * of its numbers to each row. Other operands pair up item by item, and must be equally long.
 */
final class Elementwise {
    private Elementwise() {}

    /** @param y the second operand for every number, if the operation has one */
    static long map(Caller caller, String builtin, Operation operation, long tensor, double y) {
        if (Value.isNumber(tensor)) {
            return Value.of(apply(caller, operation, Value.number(tensor), y));
        }
        if (Value.isBuffer(tensor)) {
            return combineBuffers(caller, builtin, operation, tensor, Value.of(y));
        }
        if (!Value.isList(tensor)) {
            throw Tensors.notATensor(builtin, tensor);
        }
        long result = Numbers.heldList(caller, Lists.size(tensor));
        mapInto(caller, builtin, operation, tensor, y, result, 0);
        return caller.heap().retain(result);
    }

    private static void mapInto(
            Caller caller, String builtin, Operation operation, long list, double y, long result, int depth) {
        Heap heap = Tensors.enter(caller, depth);
        int count = Lists.size(list);
        for (int i = startList(heap, operation, list, Value.of(y), result, count); i < count; i++) {
            heap.checkStop(i);
            long item = Lists.get(list, i);
            if (Value.isList(item)) {
                long row = Tensors.kept(caller, item);
                mapInto(caller, builtin, operation, row, y, Numbers.addRow(heap, result, Lists.size(row)), depth + 1);
            } else if (Value.isNumber(item)) {
                Lists.addToFresh(heap, result, Value.of(apply(caller, operation, Value.number(item), y)));
            } else {
                long buffer = Tensors.kept(caller, item);
                Lists.addToFresh(Tensors.enter(caller, depth), result, map(caller, builtin, operation, buffer, y));
            }
        }
    }

    /** Fills an empty list as far as a {@link Run} gets, and returns how far. An operand is a number, or a list that is long enough. */
    private static int startList(Heap heap, Operation operation, long a, long b, long result, int count) {
        Lists.reserve(heap, result, count);
        int fixed = (Value.isList(a) ? 0 : Kernels.FIXED_X) | (Value.isList(b) ? 0 : Kernels.FIXED_Y);
        long x = Value.isList(a) ? Lists.items(a) : a;
        long y = Value.isList(b) ? Lists.items(b) : b;
        int done = new Run(operation, x, y, fixed, 0, Lists.items(result)).store(heap, count);
        Lists.adoptNumbers(result, done);
        return done;
    }

    static long combine(Caller caller, String builtin, Operation operation, long a, long b) {
        if (Value.isNumber(a) && Value.isNumber(b)) {
            return Value.of(apply(caller, operation, Value.number(a), Value.number(b)));
        }
        if (!Value.isList(a) && !Value.isList(b)) {
            return combineBuffers(caller, builtin, operation, a, b);
        }
        long result = Numbers.heldList(caller, Math.min(sizeOfList(a), sizeOfList(b)));
        combineInto(caller, builtin, operation, beside(caller, builtin, a), beside(caller, builtin, b), result, 0);
        return caller.heap().retain(result);
    }

    private static int sizeOfList(long operand) {
        return Value.isList(operand) ? Lists.size(operand) : Integer.MAX_VALUE;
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
            Caller caller, String builtin, Operation operation, long a, long b, long result, int depth) {
        Heap heap = Tensors.enter(caller, depth);
        boolean repeatsA = repeats(a, b);
        boolean repeatsB = repeats(b, a);
        int count = Lists.size(repeatsA ? b : a);
        if (!repeatsA && !repeatsB && Lists.size(b) != count) {
            throw Tensors.misfit(builtin, a, b);
        }
        Lists.reserve(heap, result, count);
        boolean spreadsRow = (repeatsA && Value.isList(a)) || (repeatsB && Value.isList(b));
        for (int i = spreadsRow ? 0 : startList(heap, operation, a, b, result, count); i < count; i++) {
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
            Caller caller, String builtin, Operation operation, long a, long b, long result, int depth) {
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
            Caller caller, String builtin, Operation operation, long a, long b, long result, int depth) {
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
    private static long combineBuffers(Caller caller, String builtin, Operation operation, long a, long b) {
        requireBufferOrNumber(builtin, a);
        requireBufferOrNumber(builtin, b);
        boolean leftLeads = Value.isNumber(b) || (Value.isBuffer(a) && (Tensors.hasRows(a) || !Tensors.hasRows(b)));
        Matrix shape = Matrix.ofBuffer(leftLeads ? a : b);
        long other = leftLeads ? b : a;
        long result = Tensors.heldUnfilledLike(caller, shape.buffer());
        long lead = shape.address(0);
        if (Value.isNumber(other)) {
            long number = Value.of(Value.number(other));
            finish(caller, run(operation, lead, number, true, leftLeads, Buffers.data(result)), shape.size());
            return caller.heap().retain(result);
        }
        Matrix vector = Matrix.ofBuffer(other);
        if (shape.pairsWith(vector)) {
            finish(
                    caller,
                    run(operation, lead, vector.address(0), false, leftLeads, Buffers.data(result)),
                    shape.size());
            return caller.heap().retain(result);
        }
        boolean alongRows = vector.size() == shape.columns();
        if (shape.isFlat() || !vector.isFlat() || (!alongRows && vector.size() != shape.rows())) {
            throw Tensors.misfit(builtin, a, b);
        }
        for (int row = 0; row < shape.rows(); row++) {
            caller.heap().checkStop();
            long second = alongRows ? vector.address(0) : Value.of(vector.get(0, row));
            long to = Buffers.data(result) + (shape.address(row) - lead);
            finish(caller, run(operation, shape.address(row), second, !alongRows, leftLeads, to), shape.columns());
        }
        return caller.heap().retain(result);
    }

    private static void requireBufferOrNumber(String builtin, long value) {
        if (!Value.isBuffer(value) && !Value.isNumber(value)) {
            throw Tensors.notATensor(builtin, value);
        }
    }

    private static Run run(Operation operation, long lead, long other, boolean isFixed, boolean leftLeads, long to) {
        return leftLeads
                ? new Run(operation, lead, other, isFixed ? Kernels.FIXED_Y : 0, 0, to)
                : new Run(operation, other, lead, isFixed ? Kernels.FIXED_X : 0, 0, to);
    }

    /** Stores every result of a run over buffers, or raises. */
    static void finish(Caller caller, Run run, int count) {
        for (int i = run.store(caller.heap(), count); i < count; i++) {
            caller.heap().checkStop(i);
            long offset = (long) i * Double.BYTES;
            long x = (run.fixed() & Kernels.FIXED_X) == 0 ? Memory.getLong(run.x() + offset) : run.x();
            long y = (run.fixed() & Kernels.FIXED_Y) == 0 ? Memory.getLong(run.y() + offset) : run.y();
            Memory.putDouble(
                    run.to() + offset, apply(caller, run.operation(), Value.number(x), Value.number(y), run.factor()));
        }
    }

    private static double apply(Caller caller, Operation operation, double x, double y) {
        return apply(caller, operation, x, y, 0);
    }

    private static double apply(Caller caller, Operation operation, double x, double y, double factor) {
        double result = operation.of(x, y, factor);
        return Math.abs(result) <= Value.CEILING ? result : clampOrRaise(caller, operation, x, y, result);
    }

    private static double clampOrRaise(Caller caller, Operation operation, double x, double y, double result) {
        if (operation == Operation.DIVIDE && y == 0) {
            throw ScriptError.value("divide: division by zero");
        }
        if (operation == Operation.SQRT) {
            throw MathBuiltins.outOfDomain(caller, "sqrt: argument out of domain (negative)");
        }
        if (operation == Operation.LOG) {
            throw MathBuiltins.outOfDomain(caller, "log: argument out of domain (must be > 0)");
        }
        if (operation == Operation.ACOSH) {
            throw MathBuiltins.outOfDomain(caller, "acosh: argument out of domain (must be >= 1)");
        }
        if (operation == Operation.ATANH) {
            throw MathBuiltins.outOfDomain(caller, "atanh: argument out of domain (-1, 1)");
        }
        if (operation == Operation.POWER && (Double.isNaN(result) || x == 0)) {
            throw MathBuiltins.outOfDomain(
                    caller, "pow: " + NumberText.of(x) + " to the power " + NumberText.of(y) + " is not a real number");
        }
        return caller.mathFlags().clamp(result);
    }
}
