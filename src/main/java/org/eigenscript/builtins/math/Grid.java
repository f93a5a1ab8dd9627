package org.eigenscript.builtins.math;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * A script's own matrix, read and written in place: a shaped buffer or a list of rows. A row is checked when it is asked
 * for, so work on a few rows does not pay for the rest.
 */
record Grid(String builtin, long matrix, int rows, int columns) {
    static Grid of(String builtin, long matrix) {
        if (!Tensors.hasRows(matrix)) {
            throw ScriptError.type(builtin + ": expected a list of rows or a shaped buffer (got "
                    + (Tensors.isContainer(matrix) ? "a flat " : "") + Value.typeName(matrix) + ")");
        }
        return Value.isBuffer(matrix)
                ? new Grid(builtin, matrix, Buffers.rows(matrix), Buffers.columns(matrix))
                : new Grid(builtin, matrix, Lists.size(matrix), Tensors.length(Lists.get(matrix, 0)));
    }

    /** The list or buffer in which a row's numbers lie; borrowed. */
    long container(int row) {
        if (Value.isBuffer(matrix)) {
            return matrix;
        }
        long items = Lists.get(matrix, row);
        if (!Value.isList(items) && (!Value.isBuffer(items) || Tensors.hasRows(items))) {
            throw ScriptError.type(
                    builtin + ": row " + row + " must be a list or a flat buffer (got " + Value.typeName(items) + ")");
        }
        if (Tensors.length(items) != columns) {
            throw ScriptError.value(builtin + ": rows must be equally long (row 0 has " + columns + " items and row "
                    + row + " has " + Tensors.length(items) + ")");
        }
        return items;
    }

    /** Where a number lies in its row's {@link #container}. */
    int position(int row, int column) {
        return Value.isBuffer(matrix) ? row * columns + column : column;
    }

    /** @param container that of the row */
    double number(long container, int row, int column) {
        long item = Tensors.item(container, position(row, column));
        if (!Value.isNumber(item)) {
            throw Tensors.notANumber(builtin, Tensors.place(row) + Tensors.place(column), item);
        }
        return Value.number(item);
    }
}
