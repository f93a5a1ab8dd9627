package org.eigenscript.builtins.math;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;

/** These read and write the items of lists and of lists of rows by position. */
final class IndexingBuiltins {
    private IndexingBuiltins() {}

    @Builtin(
            name = "get_at",
            intrinsic = Intrinsic.GET_AT,
            doc = "An item of a list, or of one of its rows. A negative index counts from the end.",
            effect = READS,
            pure = true)
    static long getAt(Heap heap, @Window("[list, index] or [list, row, col]") long arguments, int count) {
        int indexes = indexCount("get_at", "[list, index] or [list, row, col]", arguments, count, 1);
        long items = Arguments.spread(arguments, count);
        long list = innermost("get_at", items, indexes);
        return heap.retain(Lists.get(list, lastIndex("get_at", list, items, indexes)));
    }

    @Builtin(
            name = "set_at",
            intrinsic = Intrinsic.SET_AT,
            pure = true,
            doc =
                    "Replaces an item of a list, or of one of its rows. A negative index counts from the end. Returns `list`.")
    static long setAt(Heap heap, @Window("[list, index, value] or [list, row, col, value]") long arguments, int count) {
        int indexes = indexCount("set_at", "[list, index, value] or [list, row, col, value]", arguments, count, 2);
        long items = Arguments.spread(arguments, count);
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
            throw ScriptError.type(builtin + ": first argument must be a list");
        }
        if (indexes == 1) {
            return list;
        }
        int index = position(builtin, " row", list, Arguments.get(arguments, 1));
        long row = Lists.get(list, index);
        if (!Value.isList(row)) {
            throw ScriptError.type(builtin + ": row " + index + " is not a list");
        }
        return row;
    }

    private static int lastIndex(String builtin, long list, long arguments, int indexes) {
        return position(builtin, indexes == 1 ? "" : " col", list, Arguments.get(arguments, indexes));
    }

    private static int position(String builtin, String axis, long list, long index) {
        if (!Value.isNumber(index)) {
            throw ScriptError.value(builtin + axis + " index must be an integer");
        }
        long whole = (long) Value.number(index);
        int size = Lists.size(list);
        if (whole < -size || whole >= size) {
            throw ScriptError.range("index " + whole + " out of range (list length " + size + ")");
        }
        return (int) (whole < 0 ? whole + size : whole);
    }

    @Builtin(
            name = "copy_into",
            pure = true,
            doc =
                    "Overwrites `dest` from `offset` on with as many items of `src` as fit, from first to last. Returns `dest`, or null for a negative offset.")
    static long copyInto(Heap heap, @Param(LIST) long dest, long offset, @Param(LIST) long src) {
        int start = (int) Numbers.orZero(offset);
        if (start < 0) {
            return Value.NULL;
        }
        for (int i = 0, count = Math.min(Lists.size(src), Lists.size(dest) - start); i < count; i++) {
            heap.checkStop(i);
            Lists.set(heap, dest, start + i, heap.retain(Lists.get(src, i)));
        }
        return heap.retain(dest);
    }

    @Builtin(
            name = "gather",
            effect = READS,
            pure = true,
            doc =
                    "One number from each row of `tensor`, at the matching item of `indices`; with a single index, one number of a vector. A miss gives 0.")
    static long gather(Caller caller, long tensor, long indices) {
        if (!Value.isList(tensor) || !Value.isList(indices)) {
            return Value.isNumber(indices) ? pick(tensor, Value.number(indices)) : Value.ZERO;
        }
        int count = Math.min(Lists.size(tensor), Lists.size(indices));
        Heap heap = caller.heap();
        long picked = Numbers.heldList(caller, count);
        for (int row = 0; row < count; row++) {
            heap.checkStop(row);
            Lists.addToFresh(heap, picked, pick(Lists.get(tensor, row), Numbers.at(indices, row)));
        }
        return heap.retain(picked);
    }

    private static long pick(long vector, double index) {
        int position = (int) index;
        return Value.isList(vector) && position >= 0 && position < Lists.size(vector)
                ? Value.of(Numbers.at(vector, position))
                : Value.ZERO;
    }
}
