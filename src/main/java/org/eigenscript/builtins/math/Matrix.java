package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/**
 * Rows of numbers, laid out one after another in a buffer that lives until the builtin ends.
 *
 * @param isFlat whether the script's value has one dimension, and so stands for a single row
 */
public record Matrix(long buffer, int rows, int columns, boolean isFlat) {
    /** Zeros. */
    public static Matrix create(Caller caller, int rows, int columns, boolean isFlat) {
        return new Matrix(caller.hold(Buffers.create(caller.heap(), (long) rows * columns)), rows, columns, isFlat);
    }

    /** A view of a script's buffer. */
    public static Matrix ofBuffer(long buffer) {
        return Buffers.rows(buffer) == 0
                ? new Matrix(buffer, 1, Buffers.length(buffer), true)
                : new Matrix(buffer, Buffers.rows(buffer), Buffers.columns(buffer), false);
    }

    /** A view of a buffer, or a copy of a list of numbers or of equally long rows. Anything else raises. */
    public static Matrix of(Caller caller, String builtin, long tensor) {
        if (Value.isBuffer(tensor)) {
            return ofBuffer(tensor);
        }
        if (!Value.isList(tensor)) {
            throw ScriptError.type(builtin + ": expected a list or a buffer (got " + Value.typeName(tensor) + ")");
        }
        Heap heap = caller.heap();
        if (!Tensors.hasRows(tensor)) {
            Matrix vector = create(caller, 1, Lists.size(tensor), true);
            for (int i = 0; i < vector.columns; i++) {
                heap.checkStop(i);
                vector.set(0, i, Tensors.number(builtin, tensor, i));
            }
            return vector;
        }
        Grid grid = Grid.of(builtin, tensor);
        Matrix matrix = create(caller, grid.rows(), grid.columns(), false);
        for (int row = 0; row < matrix.rows; row++) {
            matrix.copyRow(heap, grid, row);
        }
        return matrix;
    }

    /** As {@link #of}, but never the script's own buffer. */
    static Matrix copyOf(Caller caller, String builtin, long tensor) {
        if (!Value.isBuffer(tensor)) {
            return of(caller, builtin, tensor);
        }
        long copy = Tensors.heldBufferLike(caller, tensor);
        Buffers.copy(caller.heap(), tensor, 0, copy, 0, Buffers.length(tensor));
        return ofBuffer(copy);
    }

    private void copyRow(Heap heap, Grid grid, int row) {
        heap.checkStop(row);
        long container = grid.container(row);
        for (int column = 0; column < columns; column++) {
            heap.checkStop(column);
            set(row, column, grid.number(container, row, column));
        }
    }

    Matrix transposed(Caller caller) {
        Heap heap = caller.heap();
        Matrix turned = create(caller, columns, rows, false);
        for (int row = 0; row < rows; row++) {
            heap.checkStopAndYield();
            for (int column = 0; column < columns; column++) {
                heap.checkStop(column);
                Buffers.set(turned.buffer, column * rows + row, get(row, column));
            }
        }
        return turned;
    }

    /** Whether the numbers pair up in order: the shapes are the same, or one has none and the lengths are. */
    boolean pairsWith(Matrix other) {
        return size() == other.size() && (isFlat || other.isFlat || rows == other.rows);
    }

    public int size() {
        return rows * columns;
    }

    /** The address of a row's first number. */
    long address(int row) {
        return Buffers.data(buffer) + (long) row * columns * Double.BYTES;
    }

    double get(int row, int column) {
        return Buffers.get(buffer, row * columns + column);
    }

    void set(int row, int column, double number) {
        Buffers.set(buffer, row * columns + column, number);
    }

    /** The result of a builtin: the buffer itself, or else a list of rows, or the one row alone if there is only one. */
    long toResult(Caller caller, boolean asBuffer) {
        if (!asBuffer) {
            return toList(caller, rows == 1);
        }
        if (!isFlat) {
            Buffers.setShape(buffer, rows, columns);
        }
        return caller.heap().retain(buffer);
    }

    public long toList(Caller caller, boolean asOneRow) {
        Heap heap = caller.heap();
        if (asOneRow) {
            return Lists.copyOf(heap, Buffers.data(buffer), size());
        }
        Sizes.requireRoomForRows(heap, rows, columns);
        long list = Numbers.heldList(caller, rows);
        for (int row = 0; row < rows; row++) {
            heap.checkStop();
            Lists.addToFresh(heap, list, Lists.copyOf(heap, address(row), columns));
        }
        return heap.retain(list);
    }
}
