package org.eigenscript.builtins.math;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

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

    /**
     * A copy of a list that starts with a number or with a row, and otherwise null. The first row sets the width; what
     * is missing or is no number counts as zero.
     */
    public static @Nullable Matrix ofList(Caller caller, long list) {
        if (!Value.isList(list) || Lists.size(list) == 0) {
            return null;
        }
        long first = Lists.get(list, 0);
        if (Value.isNumber(first)) {
            Matrix vector = create(caller, 1, Lists.size(list), true);
            vector.copyRow(caller.heap(), 0, list);
            return vector;
        }
        if (!Value.isList(first)) {
            return null;
        }
        Matrix matrix = create(caller, Lists.size(list), Lists.size(first), false);
        for (int row = 0; row < matrix.rows; row++) {
            if (Value.isList(Lists.get(list, row))) {
                matrix.copyRow(caller.heap(), row, Lists.get(list, row));
            }
        }
        return matrix;
    }

    /** As {@link #ofList}, and also null when the rows are empty. */
    static @Nullable Matrix ofFilledList(Caller caller, long list) {
        Matrix matrix = ofList(caller, list);
        return matrix == null || matrix.columns == 0 ? null : matrix;
    }

    private void copyRow(Heap heap, int row, long list) {
        for (int column = 0, end = Math.min(columns, Lists.size(list)); column < end; column++) {
            heap.checkStop(column);
            set(row, column, Numbers.at(list, column));
        }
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

    /** A list of rows, or the one row alone if there is only one. */
    long toList(Caller caller) {
        return toList(caller, rows == 1);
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

    /** The buffer itself, with this shape. */
    long toBuffer(Heap heap) {
        if (!isFlat) {
            Buffers.setShape(buffer, rows, columns);
        }
        return heap.retain(buffer);
    }
}
