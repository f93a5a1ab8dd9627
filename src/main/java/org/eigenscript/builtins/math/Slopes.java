package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;

/**
 * Measures a loss function's gradient by central differences. The function can change any list, so each is held while
 * it runs, and its length is checked afterwards.
 */
final class Slopes {
    private final Caller caller;
    private final Heap heap;
    private final String builtin;
    private final long loss;
    private final double step;

    Slopes(Caller caller, String builtin, long loss, double step) {
        if (step <= 0) {
            throw ScriptError.value(builtin + ": eps must be positive (got " + NumberText.of(step) + ")");
        }
        this.caller = caller;
        this.heap = caller.heap();
        this.builtin = builtin;
        this.loss = loss;
        this.step = step;
    }

    long ofAll(long params) {
        return heap.retain(heldGradient(params, 0));
    }

    private long heldGradient(long params, int depth) {
        Tensors.enter(caller, depth);
        int count = Tensors.length(params);
        if (Value.isBuffer(params)) {
            long gradient = Tensors.heldBufferLike(caller, params);
            for (int i = 0; i < count; i++) {
                Buffers.set(gradient, i, slope(params, i));
            }
            return gradient;
        }
        long gradient = Numbers.heldList(caller, count);
        for (int i = 0; i < count; i++) {
            long item = Lists.get(params, i);
            if (Tensors.isContainer(item)) {
                long slopes = heldGradient(Arguments.keep(caller, item), depth + 1);
                requireInPlace(params, count, i, item);
                Lists.addToFresh(heap, gradient, heap.retain(slopes));
            } else {
                Lists.addToFresh(heap, gradient, Value.of(slope(params, i)));
            }
        }
        return gradient;
    }

    long ofRows(long matrix, long rows) {
        Grid grid = Grid.of(builtin, matrix);
        int[] chosen = Tensors.indexes(heap, builtin, rows, grid.rows());
        long gradient = heldZeros(grid);
        for (int row : chosen) {
            long container = Arguments.keep(caller, grid.container(row));
            for (int column = 0; column < grid.columns(); column++) {
                measure(grid, container, row, column, gradient);
            }
        }
        return heap.retain(gradient);
    }

    long ofColumns(long matrix, long columns) {
        Grid grid = Grid.of(builtin, matrix);
        int[] chosen = Tensors.indexes(heap, builtin, columns, grid.columns());
        long gradient = heldZeros(grid);
        for (int column : chosen) {
            for (int row = 0; row < grid.rows(); row++) {
                measure(grid, Arguments.keep(caller, grid.container(row)), row, column, gradient);
            }
        }
        return heap.retain(gradient);
    }

    private long heldZeros(Grid grid) {
        return Value.isBuffer(grid.matrix())
                ? Tensors.heldBufferLike(caller, grid.matrix())
                : Numbers.heldZeros(caller, grid.rows(), grid.columns());
    }

    private void measure(Grid grid, long container, int row, int column, long gradient) {
        int position = grid.position(row, column);
        double slope = slope(container, position);
        if (Value.isBuffer(gradient)) {
            Buffers.set(gradient, position, slope);
        } else {
            requireInPlace(grid.matrix(), grid.rows(), row, container);
            Lists.set(heap, Lists.get(gradient, row), column, Value.of(slope));
        }
    }

    private double slope(long container, int index) {
        heap.checkStop();
        long original = Tensors.item(container, index);
        if (!Value.isNumber(original)) {
            throw Tensors.notANumber(builtin, Tensors.place(index), original);
        }
        try {
            double above = lossAt(container, index, Value.number(original) + step);
            double below = lossAt(container, index, Value.number(original) - step);
            return caller.mathFlags().clamp((above / 2 - below / 2) / step);
        } finally {
            if (index < Tensors.length(container)) {
                Tensors.set(heap, container, index, original);
            }
        }
    }

    private double lossAt(long container, int index, double parameter) {
        int length = Tensors.length(container);
        if (index >= length) {
            throw resized();
        }
        Tensors.set(heap, container, index, Value.of(caller.mathFlags().clamp(parameter)));
        long result = caller.call(loss, Value.NULL);
        if (!Value.isNumber(result)) {
            throw ScriptError.type(
                    builtin + ": loss must give a number (got " + Value.typeName(caller.hold(result)) + ")");
        }
        if (Tensors.length(container) != length) {
            throw resized();
        }
        return Value.number(result);
    }

    private void requireInPlace(long list, int length, int index, long row) {
        if (Lists.size(list) != length || Lists.get(list, index) != row) {
            throw resized();
        }
    }

    private ScriptError resized() {
        return ScriptError.value(builtin + ": loss resized the parameters or replaced a row of them");
    }
}
