package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.NumberRuns;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/**
 * Rows of numbers, laid out one after another in a buffer that lives until the builtin ends.
 *
 * @param isFlat whether the script's value has one dimension, and so stands for a single row
 */
public record Matrix(long buffer, int rows, int columns, boolean isFlat) {
    /** So many columns are transposed together, so that the rows that they become stay in the cache. */
    private static final int TURNED_COLUMNS = 64;

    /** Zeros. */
    public static Matrix create(Caller caller, int rows, int columns, boolean isFlat) {
        return new Matrix(caller.hold(Buffers.create(caller.heap(), (long) rows * columns)), rows, columns, isFlat);
    }

    /** For the caller to fill in. */
    static Matrix unfilled(Caller caller, int rows, int columns, boolean isFlat) {
        return new Matrix(caller.hold(Buffers.allocate(caller.heap(), (long) rows * columns)), rows, columns, isFlat);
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
            Matrix vector = unfilled(caller, 1, Lists.size(tensor), true);
            for (int i = NumberRuns.copy(heap, Lists.items(tensor), vector.address(0), vector.columns);
                    i < vector.columns;
                    i++) {
                heap.checkStop(i);
                vector.set(0, i, Tensors.number(builtin, tensor, i));
            }
            return vector;
        }
        Grid grid = Grid.of(builtin, tensor);
        Matrix matrix = unfilled(caller, grid.rows(), grid.columns(), false);
        for (int row = NumberRuns.copyRows(heap, tensor, grid.rows(), grid.columns(), matrix.address(0));
                row < matrix.rows;
                row++) {
            matrix.copyRow(heap, grid, row);
        }
        return matrix;
    }

    /** As {@link #of}, but never the script's own buffer. */
    static Matrix copyOf(Caller caller, String builtin, long tensor) {
        if (!Value.isBuffer(tensor)) {
            return of(caller, builtin, tensor);
        }
        long copy = Tensors.heldUnfilledLike(caller, tensor);
        Buffers.copy(caller.heap(), tensor, 0, copy, 0, Buffers.length(tensor));
        return ofBuffer(copy);
    }

    private void copyRow(Heap heap, Grid grid, int row) {
        heap.checkStop();
        long container = grid.container(row);
        long items = Value.isList(container) ? Lists.items(container) : Buffers.data(container);
        for (int column = NumberRuns.copy(heap, items, address(row), columns); column < columns; column++) {
            heap.checkStop(column);
            set(row, column, grid.number(container, row, column));
        }
    }

    /** A single row or column stays where it is. */
    Matrix transposed(Caller caller) {
        Heap heap = caller.heap();
        if (rows == 1 || columns == 1) {
            return new Matrix(buffer, columns, rows, false);
        }
        Matrix turned = unfilled(caller, columns, rows, false);
        Kernels kernels = heap.space().kernels(size());
        for (int left = 0, width; left < columns; left += width) {
            width = Math.min(columns - left, TURNED_COLUMNS);
            for (int top = 0, height; top < rows; top += height) {
                heap.checkStopAndYield();
                height = Math.min(rows - top, Kernels.TILE_ROWS);
                long from = address(top, left);
                long to = turned.address(left, top);
                int done = kernels == null || height < Kernels.TILE_ROWS
                        ? 0
                        : kernels.transpose(from, columns, to, rows, width);
                turn(from, to, height, done, width);
            }
        }
        return turned;
    }

    private void turn(long from, long to, int height, int firstColumn, int width) {
        for (long column = firstColumn; column < width; column++) {
            for (long row = 0; row < height; row++) {
                long number = Memory.getLong(from + (row * columns + column) * Double.BYTES);
                Memory.putLong(to + (column * rows + row) * Double.BYTES, number);
            }
        }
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

    long address(int row, int column) {
        return address(row) + (long) column * Double.BYTES;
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
