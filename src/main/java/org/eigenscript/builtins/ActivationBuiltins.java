package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Value;
import org.eigenscript.platform.Libm;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.jspecify.annotations.Nullable;

/** These take a number, a vector or a matrix, and give null for anything else; a single row comes back as a vector. */
final class ActivationBuiltins {
    private static final double LEAK = 0.01;

    private ActivationBuiltins() {}

    @Builtin(
            name = "relu",
            doc = "Replaces negative numbers by 0. It also takes a buffer.",
            effect = READS,
            pure = true)
    static long relu(Caller caller, long tensor) {
        if (!Value.isBuffer(tensor)) {
            return rectified(caller, tensor, 0);
        }
        long copy = caller.hold(Buffers.slice(caller.heap(), tensor, 0, Buffers.length(tensor)));
        Buffers.setShape(copy, Buffers.rows(tensor), Buffers.columns(tensor));
        rectify(caller.heap(), copy, 0);
        return caller.heap().retain(copy);
    }

    @Builtin(name = "leaky_relu", doc = "Multiplies negative numbers by 0.01.", effect = READS, pure = true)
    static long leakyRelu(Caller caller, long tensor) {
        return rectified(caller, tensor, LEAK);
    }

    private static long rectified(Caller caller, long tensor, double slope) {
        if (Value.isNumber(tensor)) {
            return Value.of(rectifyNumber(Value.number(tensor), slope));
        }
        Matrix matrix = Matrix.ofFilledList(caller, tensor);
        if (matrix == null) {
            return Value.NULL;
        }
        rectify(caller.heap(), matrix.buffer(), slope);
        return matrix.toList(caller);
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
    static long softmax(Caller caller, long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.ONE;
        }
        Matrix matrix = probabilities(caller, tensor);
        return matrix == null ? Value.NULL : matrix.toList(caller);
    }

    @Builtin(
            name = "log_softmax",
            effect = READS,
            pure = true,
            doc = "The `log` of the `softmax` of each row. In `log_softmax of [tensor, dim]`, `dim` is ignored.")
    static long logSoftmax(Caller caller, long tensor) {
        if (Value.isNumber(tensor)) {
            return Value.ZERO;
        }
        Matrix matrix = probabilities(caller, isArgumentList(tensor) ? Lists.get(tensor, 0) : tensor);
        if (matrix == null) {
            return Value.NULL;
        }
        for (int i = 0; i < matrix.size(); i++) {
            caller.heap().checkStop(i);
            double probability = Buffers.get(matrix.buffer(), i);
            caller.mathFlags().invalid |= probability <= Elementwise.LOG_FLOOR;
            Buffers.set(matrix.buffer(), i, Libm.log(Math.max(probability, Elementwise.LOG_FLOOR)));
        }
        return matrix.toList(caller);
    }

    /** Tells a tensor with more arguments after it from a matrix, whose items are all vectors. */
    private static boolean isArgumentList(long value) {
        return Value.isList(value)
                && Numbers.hasRows(value)
                && (Numbers.hasRows(Lists.get(value, 0))
                        || (Lists.size(value) > 1 && !Value.isList(Lists.get(value, 1))));
    }

    private static @Nullable Matrix probabilities(Caller caller, long tensor) {
        Matrix matrix = Matrix.ofFilledList(caller, tensor);
        for (int row = 0; matrix != null && row < matrix.rows(); row++) {
            normalise(caller.heap(), matrix, row);
        }
        return matrix;
    }

    /** Measuring from the largest number keeps every power between 0 and 1, and their sum at 1 or more. */
    private static void normalise(Heap heap, Matrix matrix, int row) {
        double largest = matrix.get(row, 0);
        for (int column = 1; column < matrix.columns(); column++) {
            heap.checkStop(column);
            largest = Math.max(largest, matrix.get(row, column));
        }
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
}
