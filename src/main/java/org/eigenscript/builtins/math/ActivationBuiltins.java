package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.math.Libm;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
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
            return Value.of(rectifyNumber(Value.number(tensor), slope));
        }
        Matrix matrix = Matrix.copyOf(caller, builtin, tensor);
        rectify(caller.heap(), matrix.buffer(), slope);
        return matrix.toResult(caller, Value.isBuffer(tensor));
    }

    private static void rectify(Heap heap, long buffer, double slope) {
        for (int i = 0, count = Buffers.length(buffer); i < count; ) {
            for (int stretch = heap.nextStretch(i, count); i < stretch; i++) {
                Buffers.set(buffer, i, rectifyNumber(Buffers.get(buffer, i), slope));
            }
        }
    }

    private static double rectifyNumber(double x, double slope) {
        // Adding zero turns a negative zero positive.
        return x < 0 ? x * slope + 0.0 : x;
    }

    @Builtin(name = "softmax", doc = "Turns each row into probabilities that add up to 1.", effect = READS, pure = true)
    static long softmax(Caller caller, @Param({NUMBER, LIST, BUFFER}) long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.ONE;
        }
        Matrix matrix = Matrix.copyOf(caller, "softmax", tensor);
        for (int row = 0; row < matrix.rows() && matrix.columns() > 0; row++) {
            normalise(caller.heap(), matrix, row);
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
            normaliseLogarithms(caller, matrix, row);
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
    private static double largest(Heap heap, Matrix matrix, int row) {
        double largest = matrix.get(row, 0);
        for (int column = 1; column < matrix.columns(); column++) {
            heap.checkStop(column);
            largest = Math.max(largest, matrix.get(row, column));
        }
        return largest;
    }

    private static void normalise(Heap heap, Matrix matrix, int row) {
        double largest = largest(heap, matrix, row);
        double sum = 0;
        for (int column = 0; column < matrix.columns(); column++) {
            heap.checkStop(column);
            double power = Libm.exp(matrix.get(row, column) - largest);
            matrix.set(row, column, power);
            sum += power;
        }
        for (int column = 0; column < matrix.columns(); column++) {
            heap.checkStop(column);
            matrix.set(row, column, matrix.get(row, column) / sum);
        }
    }

    private static void normaliseLogarithms(Caller caller, Matrix matrix, int row) {
        Heap heap = caller.heap();
        double largest = largest(heap, matrix, row);
        double sum = 0;
        for (int column = 0; column < matrix.columns(); column++) {
            heap.checkStop(column);
            sum += Libm.exp(matrix.get(row, column) - largest);
        }
        double logOfSum = Libm.log(sum);
        for (int column = 0; column < matrix.columns(); column++) {
            heap.checkStop(column);
            matrix.set(row, column, caller.mathFlags().clamp(matrix.get(row, column) - largest - logOfSum));
        }
    }
}
