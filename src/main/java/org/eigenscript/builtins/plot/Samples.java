package org.eigenscript.builtins.plot;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;

/** Copies a script's numbers into arrays, with a NaN for each null. A subject says in an error which numbers are meant. */
final class Samples {
    private Samples() {}

    static boolean isSequence(long value) {
        return Value.isList(value) || Value.isBuffer(value);
    }

    /** Whether it is a list of rows, or a buffer with more than one row and more than one column. */
    static boolean isMatrix(long value) {
        if (Value.isBuffer(value)) {
            return Buffers.rows(value) > 1 && Buffers.columns(value) > 1;
        }
        return Value.isList(value) && Lists.size(value) > 0 && isSequence(Lists.get(value, 0));
    }

    static int length(long sequence) {
        return Value.isList(sequence) ? Lists.size(sequence) : Buffers.length(sequence);
    }

    /** A list, or all the cells of a buffer. */
    static double[] of(Call call, String subject, long sequence) {
        if (!isSequence(sequence)) {
            throw call.wrongType(subject, "a list of numbers or a buffer", sequence);
        }
        double[] numbers = new double[length(sequence)];
        copy(call, subject, sequence, numbers, 0, numbers.length);
        return numbers;
    }

    static void copy(Call call, String subject, long sequence, double[] to, int at, int count) {
        boolean isList = Value.isList(sequence);
        for (int i = 0; i < count; ) {
            for (int stretch = call.heap().nextStretch(i, count); i < stretch; i++) {
                to[at + i] = isList ? number(call, subject, i, Lists.get(sequence, i)) : Buffers.get(sequence, i);
            }
        }
    }

    static double number(Call call, String subject, int index, long item) {
        if (Value.isNumber(item)) {
            return Value.number(item);
        }
        if (item != Value.NULL) {
            throw call.wrongType("item " + index + " of " + subject, "a number or null", item);
        }
        return Double.NaN;
    }

    /** The rows of a list of rows or of a buffer. A flat buffer is one row. */
    static int rows(long matrix) {
        return Value.isList(matrix) ? Lists.size(matrix) : Math.max(1, Buffers.rows(matrix));
    }

    static int columns(long matrix) {
        return Value.isList(matrix) ? length(Lists.get(matrix, 0)) : Buffers.length(matrix) / rows(matrix);
    }

    /** Its cells, row after row. */
    static double[] ofMatrix(Call call, long matrix) {
        if (Value.isBuffer(matrix)) {
            return of(call, "the data", matrix);
        }
        int rows = rows(matrix);
        int columns = columns(matrix);
        double[] cells = cells(call, rows, columns);
        for (int index = 0; index < rows; index++) {
            long row = Lists.get(matrix, index);
            if (!isSequence(row)) {
                throw call.wrongType("row " + index, "a list", row);
            }
            if (length(row) != columns) {
                throw call.wrongValue("the rows differ in length: row 0 has " + columns + ", and row " + index + " has "
                        + length(row));
            }
            copy(call, "row " + index, row, cells, index * columns, columns);
        }
        return cells;
    }

    static double[] cells(Call call, int rows, int columns) {
        if ((long) rows * columns > Integer.MAX_VALUE / 2) {
            throw call.overLimit(
                    rows + " rows of " + columns + " are too many cells (the limit is " + Integer.MAX_VALUE / 2 + ")");
        }
        return new double[rows * columns];
    }
}
