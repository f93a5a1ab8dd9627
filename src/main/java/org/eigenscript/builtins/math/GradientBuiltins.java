package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Param.Type.LIST;

import java.util.Arrays;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/**
 * A gradient comes from moving each parameter by `eps` both ways, in place, and calling `loss` with null; an update
 * subtracts `rate` times the gradient in place.
 */
final class GradientBuiltins {
    private static final double DEFAULT_STEP = 0.001;
    private static final double DEFAULT_RATE = 0.01;

    private GradientBuiltins() {}

    @Builtin(
            name = "numerical_grad",
            doc = "The gradient of `loss` for a vector or a matrix of `params`.",
            effect = CALLS_BACK,
            pure = true)
    static long gradient(Caller caller, long loss, @Param(LIST) long params, long eps) {
        Heap heap = caller.heap();
        int count = Lists.size(params);
        long gradient = Numbers.heldList(caller, count);
        if (!Numbers.hasRows(params)) {
            addSlopes(caller, loss, params, eps, gradient);
            return heap.retain(gradient);
        }
        for (int index = 0; index < count; index++) {
            long slopes = Numbers.addRow(heap, gradient, 0);
            long row = Arguments.keep(caller, row(params, index));
            if (row != Value.NULL) {
                addSlopes(caller, loss, row, eps, slopes);
            }
        }
        return heap.retain(gradient);
    }

    private static void addSlopes(Caller caller, long loss, long vector, long eps, long slopes) {
        for (int i = 0, count = Lists.size(vector); i < count; i++) {
            Lists.addToFresh(caller.heap(), slopes, slope(caller, loss, vector, i, eps));
        }
    }

    @Builtin(
            name = "numerical_grad_rows",
            doc = "The gradient for some `rows` of a matrix, with zeros in the others.",
            effect = CALLS_BACK,
            pure = true)
    static long rowGradient(Caller caller, long loss, @Param(LIST) long matrix, @Param(LIST) long rows, long eps) {
        if (!Numbers.hasRows(matrix)) {
            return Value.NULL;
        }
        int height = Lists.size(matrix);
        int width = Lists.size(Lists.get(matrix, 0));
        long gradient = Numbers.heldZeros(caller, height, width);
        for (int index : indexes(rows, height)) {
            long row = Arguments.keep(caller, row(matrix, index));
            for (int column = 0; row != Value.NULL && column < width; column++) {
                Lists.set(caller.heap(), Lists.get(gradient, index), column, slope(caller, loss, row, column, eps));
            }
        }
        return caller.heap().retain(gradient);
    }

    @Builtin(
            name = "numerical_grad_cols",
            doc = "The gradient for some `cols` of a matrix, with zeros in the others.",
            effect = CALLS_BACK,
            pure = true)
    static long columnGradient(Caller caller, long loss, @Param(LIST) long matrix, @Param(LIST) long cols, long eps) {
        if (!Numbers.hasRows(matrix)) {
            return Value.NULL;
        }
        int height = Lists.size(matrix);
        int width = Lists.size(Lists.get(matrix, 0));
        long gradient = Numbers.heldZeros(caller, height, width);
        for (int column : indexes(cols, width)) {
            for (int index = 0; index < height; index++) {
                caller.heap().checkStop();
                long row = Arguments.keep(caller, row(matrix, index));
                if (row != Value.NULL) {
                    Lists.set(caller.heap(), Lists.get(gradient, index), column, slope(caller, loss, row, column, eps));
                }
            }
        }
        return caller.heap().retain(gradient);
    }

    /** The loss function can change any list, so every position is checked again after it has run. */
    private static long slope(Caller caller, long loss, long vector, int index, long eps) {
        caller.heap().checkStop();
        if (index >= Lists.size(vector) || !Value.isCallable(loss)) {
            return Value.ZERO;
        }
        double step = Numbers.orZero(eps) > 0 ? Value.number(eps) : DEFAULT_STEP;
        Heap heap = caller.heap();
        long original = heap.retain(Lists.get(vector, index));
        try {
            double above = lossAt(caller, loss, vector, index, Numbers.orZero(original) + step);
            double below = lossAt(caller, loss, vector, index, Numbers.orZero(original) - step);
            return Value.of(caller.mathFlags().clamp((above - below) / (2 * step)));
        } finally {
            if (index < Lists.size(vector)) {
                Lists.set(heap, vector, index, original);
            } else {
                heap.release(original);
            }
        }
    }

    private static double lossAt(Caller caller, long loss, long vector, int index, double parameter) {
        if (index < Lists.size(vector)) {
            Lists.set(caller.heap(), vector, index, Value.of(caller.mathFlags().clamp(parameter)));
        }
        long result = caller.call(loss, Value.NULL);
        caller.heap().release(result);
        return Numbers.orZero(result);
    }

    @Builtin(name = "sgd_update", doc = "Updates a vector or a matrix of `params`, and returns it.", pure = true)
    static long update(Caller caller, long params, long grad, long rate) {
        if (Value.isList(params) && Value.isList(grad)) {
            if (Numbers.hasRows(params)) {
                for (int index = 0; index < Lists.size(params); index++) {
                    descend(caller, row(params, index), row(grad, index), 0, Integer.MAX_VALUE, rate);
                }
            } else {
                descend(caller, params, grad, 0, Integer.MAX_VALUE, rate);
            }
        }
        return caller.heap().retain(params);
    }

    @Builtin(name = "sgd_update_rows", doc = "Updates some `rows` of `matrix`, and returns it.", pure = true)
    static long updateRows(Caller caller, long matrix, long grad, long rows, long rate) {
        if (Value.isList(matrix) && Value.isList(grad) && Value.isList(rows)) {
            for (int index : indexes(rows, Lists.size(matrix))) {
                descend(caller, row(matrix, index), row(grad, index), 0, Integer.MAX_VALUE, rate);
            }
        }
        return caller.heap().retain(matrix);
    }

    @Builtin(name = "sgd_update_cols", doc = "Updates some `cols` of `matrix`, and returns it.", pure = true)
    static long updateColumns(Caller caller, long matrix, long grad, long cols, long rate) {
        if (Value.isList(matrix) && Value.isList(grad) && Value.isList(cols)) {
            for (int column : indexes(cols, Integer.MAX_VALUE)) {
                for (int index = 0; index < Lists.size(matrix); index++) {
                    descend(caller, row(matrix, index), row(grad, index), column, column + 1, rate);
                }
            }
        }
        return caller.heap().retain(matrix);
    }

    /** Updates the positions in a range that both vectors have. Either may be null. */
    private static void descend(Caller caller, long vector, long slopes, int from, int to, long rate) {
        caller.heap().checkStop();
        if (vector == Value.NULL || slopes == Value.NULL) {
            return;
        }
        double factor = Value.isNumber(rate) ? Value.number(rate) : DEFAULT_RATE;
        Heap heap = caller.heap();
        // When a row is its own matrix, a store can drop the last other reference to either vector.
        heap.retain(vector);
        heap.retain(slopes);
        try {
            for (int i = from, end = Math.min(to, Math.min(Lists.size(vector), Lists.size(slopes))); i < end; i++) {
                heap.checkStop(i);
                double updated = Numbers.at(vector, i) - factor * Numbers.at(slopes, i);
                Lists.set(heap, vector, i, Value.of(caller.mathFlags().clamp(updated)));
            }
        } finally {
            heap.release(slopes);
            heap.release(vector);
        }
    }

    /** Borrowed; null unless the matrix has a list there. */
    private static long row(long matrix, int index) {
        long row = index < Lists.size(matrix) ? Lists.get(matrix, index) : Value.NULL;
        return Value.isList(row) ? row : Value.NULL;
    }

    /** The items of a list that are indexes below a bound. */
    private static int[] indexes(long list, int bound) {
        int[] indexes = new int[Lists.size(list)];
        int count = 0;
        for (int i = 0; i < indexes.length; i++) {
            long item = Lists.get(list, i);
            int index = Value.isNumber(item) ? (int) Value.number(item) : -1;
            if (index >= 0 && index < bound) {
                indexes[count++] = index;
            }
        }
        return Arrays.copyOf(indexes, count);
    }
}
