package org.eigenscript.builtins.math;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.MathFlags;

/**
 * One step of gradient descent, in place. Each update walks its operands twice: first only reading, which raises
 * whatever is wrong with them, and then writing. Neither walk allocates, so every row may stay borrowed.
 */
final class Descent {
    private final Caller caller;
    private final Heap heap;
    private final MathFlags flags;
    private final String builtin;
    private final double rate;

    Descent(Caller caller, String builtin, double rate) {
        this.caller = caller;
        this.heap = caller.heap();
        this.flags = caller.mathFlags();
        this.builtin = builtin;
        this.rate = rate;
    }

    void updateAll(long params, long grad) {
        walk(params, grad, 0, false);
        walk(params, grad, 0, true);
    }

    private void walk(long params, long grad, int depth, boolean writes) {
        Tensors.checkDepth(depth);
        heap.checkStop();
        if (Value.isList(params) && Value.isList(grad)) {
            walkLists(params, grad, depth, writes);
        } else if (Value.isBuffer(params) && Value.isBuffer(grad)) {
            walkBuffers(params, grad, writes);
        } else if (Tensors.hasRows(params) && Tensors.hasRows(grad)) {
            Grid weights = Grid.of(builtin, params);
            Grid slopes = Grid.of(builtin, grad);
            requireOneShape(weights, slopes);
            for (int row = 0; row < weights.rows(); row++) {
                walkRow(weights, slopes, row, 0, weights.columns(), writes);
            }
        } else {
            walkVectors(params, grad, writes);
        }
    }

    private void walkLists(long params, long grad, int depth, boolean writes) {
        int count = Lists.size(params);
        if (Lists.size(grad) != count) {
            throw Tensors.misfit(builtin, params, grad);
        }
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            long weight = Lists.get(params, i);
            long slope = Lists.get(grad, i);
            if (Value.isNumber(weight) && Value.isNumber(slope)) {
                if (writes) {
                    Lists.set(heap, params, i, Value.of(stepped(Value.number(weight), Value.number(slope))));
                }
            } else if (Tensors.isContainer(weight) && Tensors.isContainer(slope)) {
                walk(weight, slope, depth + 1, writes);
            } else {
                long odd = Value.isNumber(weight) || Tensors.isContainer(weight) ? slope : weight;
                throw Value.isNumber(odd) || Tensors.isContainer(odd)
                        ? Tensors.misfit(builtin, params, grad)
                        : Tensors.notANumber(builtin, Tensors.place(i), odd);
            }
        }
    }

    private void walkBuffers(long params, long grad, boolean writes) {
        if (!Matrix.ofBuffer(params).pairsWith(Matrix.ofBuffer(grad))) {
            throw Tensors.misfit(builtin, params, grad);
        }
        if (writes) {
            long weights = Buffers.data(params);
            Elementwise.finish(
                    caller,
                    new Run(Operation.DESCEND, weights, Buffers.data(grad), 0, rate, weights),
                    Buffers.length(params));
        }
    }

    /** For a list and a buffer. */
    private void walkVectors(long params, long grad, boolean writes) {
        int count = Tensors.length(params);
        if (Tensors.hasRows(params) || Tensors.hasRows(grad) || Tensors.length(grad) != count) {
            throw Tensors.misfit(builtin, params, grad);
        }
        for (int i = 0; i < count; i++) {
            heap.checkStop(i);
            double weight = Tensors.number(builtin, params, i);
            double slope = Tensors.number(builtin, grad, i);
            if (writes) {
                Tensors.set(heap, params, i, Value.of(stepped(weight, slope)));
            }
        }
    }

    void updateRows(long matrix, long grad, long rows) {
        Grid weights = Grid.of(builtin, matrix);
        Grid slopes = Grid.of(builtin, grad);
        int[] chosen = Tensors.indexes(heap, builtin, rows, Math.min(weights.rows(), slopes.rows()));
        requireOneShape(weights, slopes);
        walkRows(weights, slopes, chosen, false);
        walkRows(weights, slopes, chosen, true);
    }

    private void walkRows(Grid weights, Grid slopes, int[] rows, boolean writes) {
        for (int row : rows) {
            walkRow(weights, slopes, row, 0, weights.columns(), writes);
        }
    }

    void updateColumns(long matrix, long grad, long columns) {
        Grid weights = Grid.of(builtin, matrix);
        Grid slopes = Grid.of(builtin, grad);
        int[] chosen = Tensors.indexes(heap, builtin, columns, Math.min(weights.columns(), slopes.columns()));
        requireOneShape(weights, slopes);
        walkColumns(weights, slopes, chosen, false);
        walkColumns(weights, slopes, chosen, true);
    }

    private void walkColumns(Grid weights, Grid slopes, int[] columns, boolean writes) {
        for (int column : columns) {
            for (int row = 0; row < weights.rows(); row++) {
                walkRow(weights, slopes, row, column, column + 1, writes);
            }
        }
    }

    private void walkRow(Grid weights, Grid slopes, int row, int from, int to, boolean writes) {
        heap.checkStop();
        long params = weights.container(row);
        long grad = slopes.container(row);
        for (int column = from; column < to; column++) {
            heap.checkStop(column);
            double weight = weights.number(params, row, column);
            double slope = slopes.number(grad, row, column);
            if (writes) {
                Tensors.set(heap, params, weights.position(row, column), Value.of(stepped(weight, slope)));
            }
        }
    }

    private void requireOneShape(Grid weights, Grid slopes) {
        if (weights.rows() != slopes.rows() || weights.columns() != slopes.columns()) {
            throw Tensors.misfit(builtin, weights.matrix(), slopes.matrix());
        }
    }

    private double stepped(double weight, double slope) {
        return flags.clamp(Operation.DESCEND.of(weight, slope, rate));
    }
}
