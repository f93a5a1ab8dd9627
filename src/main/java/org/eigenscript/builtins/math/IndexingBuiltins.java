package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.BUFFER;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.NUMBER;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/** These read and write the items of lists, buffers and their rows by position; an index must be whole, and one out of range raises `index_range` before anything is written. */
final class IndexingBuiltins {
    private IndexingBuiltins() {}

    @Builtin(
            name = "get_at",
            intrinsic = Intrinsic.GET_AT,
            doc = "An item of a list or a buffer, or of one of its rows. A negative index counts from the end.",
            effect = READS,
            pure = true)
    static long getAt(Heap heap, @Window("[list, index] or [list, row, col]") long arguments, int count) {
        int indexes = indexCount("get_at", "[list, index] or [list, row, col]", arguments, count, 1);
        long items = Arguments.spread(arguments, count);
        long target = Arguments.get(items, 0);
        if (Value.isBuffer(target)) {
            return Value.of(Buffers.get(target, cell("get_at", target, items, indexes)));
        }
        long list = innermost("get_at", items, indexes);
        return heap.retain(Lists.get(list, lastIndex("get_at", list, items, indexes)));
    }

    @Builtin(
            name = "set_at",
            intrinsic = Intrinsic.SET_AT,
            pure = true,
            doc =
                    "Replaces an item of a list or a buffer, or of one of its rows. A negative index counts from the end. Returns `list`.")
    static long setAt(Heap heap, @Window("[list, index, value] or [list, row, col, value]") long arguments, int count) {
        int indexes = indexCount("set_at", "[list, index, value] or [list, row, col, value]", arguments, count, 2);
        long items = Arguments.spread(arguments, count);
        long target = Arguments.get(items, 0);
        if (Value.isBuffer(target)) {
            long number = Arguments.get(items, indexes + 1);
            if (!Value.isNumber(number)) {
                throw ScriptError.type("set_at: a buffer holds only numbers (got " + Value.typeName(number) + ")");
            }
            Buffers.set(target, cell("set_at", target, items, indexes), Value.number(number));
            return heap.retain(target);
        }
        long list = innermost("set_at", items, indexes);
        int index = lastIndex("set_at", list, items, indexes);
        // The store may change the very list that holds the arguments.
        long result = heap.retain(Arguments.get(items, 0));
        Lists.set(heap, list, index, heap.retain(Arguments.get(items, indexes + 1)));
        return result;
    }

    /** @param others how many of the arguments are not indexes */
    private static int indexCount(String builtin, String forms, long arguments, int count, int others) {
        if (count == 1 && !Arguments.isLoneList(arguments, count)) {
            throw ScriptError.type(builtin + " requires " + forms);
        }
        int indexes = Arguments.spreadCount(arguments, count) - others;
        if (indexes != 1 && indexes != 2) {
            throw ScriptError.type(builtin + " takes " + forms);
        }
        return indexes;
    }

    /** The list that the last index applies to; borrowed. */
    private static long innermost(String builtin, long arguments, int indexes) {
        long list = Arguments.get(arguments, 0);
        if (!Value.isList(list)) {
            throw ScriptError.type(
                    builtin + ": first argument must be a list or a buffer (got " + Value.typeName(list) + ")");
        }
        if (indexes == 1) {
            return list;
        }
        int index = position(builtin, " row", "list", Lists.size(list), Arguments.get(arguments, 1));
        long row = Lists.get(list, index);
        if (!Value.isList(row)) {
            throw ScriptError.type(builtin + ": row " + index + " is not a list");
        }
        return row;
    }

    private static int lastIndex(String builtin, long list, long arguments, int indexes) {
        return position(
                builtin, indexes == 1 ? "" : " col", "list", Lists.size(list), Arguments.get(arguments, indexes));
    }

    private static int cell(String builtin, long buffer, long arguments, int indexes) {
        long first = Arguments.get(arguments, 1);
        if (indexes == 1) {
            return position(builtin, "", "buffer", Buffers.length(buffer), first);
        }
        Grid grid = Grid.of(builtin, buffer);
        return grid.position(
                position(builtin, " row", "column", grid.rows(), first),
                position(builtin, " col", "row", grid.columns(), Arguments.get(arguments, 2)));
    }

    /** @param measured what has {@code size} as its length */
    private static int position(String builtin, String axis, String measured, int size, long index) {
        if (!Value.isNumber(index) || Value.number(index) != Math.rint(Value.number(index))) {
            throw ScriptError.value(builtin + axis + " index must be an integer (got "
                    + (Value.isNumber(index) ? NumberText.of(Value.number(index)) : Value.typeName(index)) + ")");
        }
        double whole = Value.number(index);
        if (whole < -size || whole >= size) {
            throw ScriptError.range(
                    "index " + NumberText.of(whole) + " out of range (" + measured + " length " + size + ")");
        }
        return (int) (whole < 0 ? whole + size : whole);
    }

    @Builtin(
            name = "copy_into",
            pure = true,
            doc = "Overwrites `dest` from `offset` on with the items of `src`, which must all fit. Returns `dest`.")
    static long copyInto(
            Caller caller, @Param({LIST, BUFFER}) long dest, double offset, @Param({LIST, BUFFER}) long src) {
        Heap heap = caller.heap();
        int count = Tensors.length(src);
        int room = Tensors.length(dest);
        if (offset < 0 || offset + count > room) {
            throw ScriptError.range("copy_into: " + count + " items at offset " + NumberText.of(offset)
                    + " do not fit (length " + room + ")");
        }
        int start = Tensors.index("copy_into", offset, Integer.MAX_VALUE);
        if (Value.isList(dest)) {
            for (int i = 0; i < count; i++) {
                heap.checkStop(i);
                Lists.set(heap, dest, start + i, heap.retain(Tensors.item(src, i)));
            }
        } else {
            Buffers.copy(heap, numbers(caller, "copy_into", src, count), 0, dest, start, count);
        }
        return heap.retain(dest);
    }

    /** A buffer as it is, or a held one with the first items of a list. */
    private static long numbers(Caller caller, String builtin, long container, int count) {
        if (Value.isBuffer(container)) {
            return container;
        }
        long buffer = Numbers.heldBuffer(caller, count);
        for (int i = 0; i < count; i++) {
            caller.heap().checkStop(i);
            Buffers.set(buffer, i, Tensors.number(builtin, container, i));
        }
        return buffer;
    }

    @Builtin(
            name = "gather",
            effect = READS,
            pure = true,
            doc =
                    "One number from each row of `tensor`, at the matching item of `indices`; with a single index, one number of a vector. `dim` must be 1 or -1, which both mean along the rows.")
    static long gather(
            Caller caller,
            @Param({LIST, BUFFER}) long tensor,
            @Param({NUMBER, LIST, BUFFER}) long indices,
            @Param(optional = true, fallback = -1) double dim) {
        Tensors.requireLastAxis("gather", tensor, dim);
        boolean hasRows = Tensors.hasRows(tensor);
        if (Value.isNumber(indices)) {
            if (hasRows) {
                throw ScriptError.type("gather: a matrix needs a list of indices, one for each row (got num)");
            }
            return Value.of(Tensors.number(
                    "gather", tensor, Tensors.index("gather", Value.number(indices), Tensors.length(tensor))));
        }
        int count = Tensors.length(indices);
        requireOneEach("gather", count, hasRows ? Grid.of("gather", tensor).rows() : 1, "rows");
        Heap heap = caller.heap();
        if (Value.isBuffer(tensor)) {
            Matrix matrix = Matrix.ofBuffer(tensor);
            long picked = Numbers.heldBuffer(caller, count);
            for (int row = 0; row < count; row++) {
                heap.checkStop(row);
                int column = column(indices, row, matrix.columns());
                Buffers.set(picked, row, matrix.get(row, column));
            }
            return heap.retain(picked);
        }
        long picked = Numbers.heldList(caller, count);
        for (int row = 0; row < count; row++) {
            heap.checkStop(row);
            long vector = hasRows ? Lists.get(tensor, row) : tensor;
            if (!Tensors.isContainer(vector)) {
                throw ScriptError.type(
                        "gather: row " + row + " must be a list or a buffer (got " + Value.typeName(vector) + ")");
            }
            Lists.addToFresh(
                    heap,
                    picked,
                    Value.of(Tensors.number("gather", vector, column(indices, row, Tensors.length(vector)))));
        }
        return heap.retain(picked);
    }

    private static int column(long indices, int row, int columns) {
        double index = Tensors.number("gather", indices, row);
        if (index < 0 || index >= columns) {
            throw ScriptError.range("gather: column index " + NumberText.of(index) + " out of range for row " + row
                    + " (cols " + columns + ")");
        }
        return Tensors.index("gather", index, columns);
    }

    @Builtin(
            name = "scatter_add",
            pure = true,
            doc =
                    "Adds each of `values`, or one number, to `dst` at the matching item of `indices`: in row `i` for the index at `i` if `dst` has rows. Returns `dst`.")
    static long scatterAdd(
            Caller caller,
            @Param(BUFFER) long dst,
            @Param({LIST, BUFFER}) long indices,
            @Param({NUMBER, LIST, BUFFER}) long values) {
        Heap heap = caller.heap();
        Matrix target = Matrix.ofBuffer(dst);
        int[] columns = Tensors.indexes(heap, "scatter_add", indices, target.columns());
        if (!target.isFlat()) {
            requireOneEach("scatter_add", columns.length, target.rows(), "rows");
        }
        long terms = values;
        if (!Value.isNumber(values)) {
            requireOneEach("scatter_add", columns.length, Tensors.length(values), "values");
            terms = values == dst
                    ? Matrix.copyOf(caller, "scatter_add", values).buffer()
                    : numbers(caller, "scatter_add", values, columns.length);
        }
        for (int i = 0; i < columns.length; i++) {
            heap.checkStop(i);
            int row = target.isFlat() ? 0 : i;
            double term = Value.isNumber(terms) ? Value.number(terms) : Buffers.get(terms, i);
            target.set(row, columns[i], caller.mathFlags().clamp(target.get(row, columns[i]) + term));
        }
        return heap.retain(dst);
    }

    private static void requireOneEach(String builtin, int indices, int count, String things) {
        if (indices != count) {
            throw ScriptError.value(
                    builtin + ": expected as many indices as " + things + " (got " + indices + " and " + count + ")");
        }
    }
}
