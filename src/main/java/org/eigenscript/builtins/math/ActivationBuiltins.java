package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;
import org.eigenscript.vm.library.Param;

/** These take a number, a vector or a matrix; a buffer keeps its shape, and a list of one row comes back as a vector. */
final class ActivationBuiltins {
    private static final double LEAK = 0.01;

    private ActivationBuiltins() {}

    @Builtin(name = "relu", doc = "Replaces negative numbers by 0.", effect = READS, pure = true)
    static long relu(Caller caller, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        return rectified(caller, "relu", tensor, 0);
    }

    @Builtin(name = "leaky_relu", doc = "Multiplies negative numbers by 0.01.", effect = READS, pure = true)
    static long leakyRelu(Caller caller, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        return rectified(caller, "leaky_relu", tensor, LEAK);
    }

    private static long rectified(Caller caller, String builtin, long tensor, double slope) {
        if (Value.isNumber(tensor)) {
            return Value.of(Operation.RECTIFY.of(Value.number(tensor), 0, slope));
        }
        Matrix source = Matrix.of(caller, builtin, tensor);
        Matrix matrix = Value.isBuffer(tensor) ? Matrix.ofBuffer(Tensors.heldUnfilledLike(caller, tensor)) : source;
        Elementwise.finish(
                caller,
                new Run(Operation.RECTIFY, source.address(0), 0, Kernels.FIXED_Y, slope, matrix.address(0)),
                source.size());
        return matrix.toResult(caller, Value.isBuffer(tensor));
    }

    @Builtin(name = "softmax", doc = "Turns each row into probabilities that add up to 1.", effect = READS, pure = true)
    static long softmax(Caller caller, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.ONE;
        }
        Matrix matrix = Matrix.copyOf(caller, "softmax", tensor);
        for (int row = 0; row < matrix.rows() && matrix.columns() > 0; row++) {
            normalise(caller.heap(), matrix.address(row), matrix.columns());
        }
        return matrix.toResult(caller, Value.isBuffer(tensor));
    }

    @Builtin(
            name = "log_softmax",
            effect = READS,
            pure = true,
            doc =
                    "The `log` of the `softmax` of each row, however small that is. In `log_softmax of [tensor, dim]`, `dim` must be 1 or -1, which both mean along the rows.")
    static long logSoftmax(Caller caller, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.ZERO;
        }
        long scores = withoutDim(caller, tensor);
        Matrix matrix = Matrix.copyOf(caller, "log_softmax", scores);
        for (int row = 0; row < matrix.rows() && matrix.columns() > 0; row++) {
            normaliseLogarithms(caller, matrix.address(row), matrix.columns());
        }
        return matrix.toResult(caller, Value.isBuffer(scores));
    }

    /** The tensor of {@code [tensor, dim]}, which no matrix looks like. Any other value stays as it is. */
    private static long withoutDim(Caller caller, long value) {
        if (!Value.isList(value) || Lists.size(value) != 2) {
            return value;
        }
        long tensor = Lists.get(value, 0);
        long dim = Lists.get(value, 1);
        if (!Tensors.isContainer(tensor) || !Value.isNumber(dim)) {
            return value;
        }
        Tensors.requireLastAxis("log_softmax", tensor, Value.number(dim));
        return Tensors.kept(caller, tensor);
    }

    /** Measuring from the largest number keeps every power between 0 and 1, and their sum at 1 or more. */
    private static double largest(Heap heap, long row, int count) {
        double largest = Memory.getDouble(row);
        for (int i = 1; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                double x = Memory.getDouble(row + (long) i * Double.BYTES);
                largest = x > largest || (x == largest && Double.doubleToRawLongBits(x) == 0) ? x : largest;
            }
        }
        return largest;
    }

    private static double sumOfPowers(Heap heap, long row, int count, double largest, boolean keepsPowers) {
        double sum = 0;
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                long place = row + (long) i * Double.BYTES;
                double power = Libm.exp(Memory.getDouble(place) - largest);
                if (keepsPowers) {
                    Memory.putDouble(place, power);
                }
                sum += power;
            }
        }
        return sum;
    }

    private static void normalise(Heap heap, long row, int count) {
        double sum = sumOfPowers(heap, row, count, largest(heap, row, count), true);
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                long place = row + (long) i * Double.BYTES;
                Memory.putDouble(place, Memory.getDouble(place) / sum);
            }
        }
    }

    private static void normaliseLogarithms(Caller caller, long row, int count) {
        Heap heap = caller.heap();
        MathFlags flags = caller.mathFlags();
        double largest = largest(heap, row, count);
        double logOfSum = Libm.log(sumOfPowers(heap, row, count, largest, false));
        for (int i = 0; i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                long place = row + (long) i * Double.BYTES;
                Memory.putDouble(place, flags.clamp(Memory.getDouble(place) - largest - logOfSum));
            }
        }
    }
}
