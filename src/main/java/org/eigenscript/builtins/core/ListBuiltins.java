package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.builtins.support.Bounds;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.NumberRuns;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;
import org.eigenscript.vm.library.Window;
import org.eigenscript.vm.ops.Membership;
import org.eigenscript.vm.ops.RangeArguments;

/** Indexes start at 0, and their fractions are dropped. */
final class ListBuiltins {
    private ListBuiltins() {}

    @Builtin(
            name = "append",
            intrinsic = Intrinsic.APPEND,
            doc = "Adds `item` to the end of `list`. Returns `list`.",
            pure = true)
    static long append(
            Heap heap,
            @Param(value = LIST, error = "append: target must be a list (got {type})") long list,
            long item) {
        Lists.add(heap, list, heap.retain(item));
        return heap.retain(list);
    }

    @Builtin(
            name = "range",
            special = Special.RANGE,
            doc =
                    "The integers from `start` (0 if `end` stands alone) towards `end`, which is left out. A `step` of 0 raises `value`.",
            effect = READS,
            pure = true)
    static long range(Caller caller, @Window("[start?, end, step?]") long arguments, int count) {
        RangeArguments range = RangeArguments.read(arguments, count);
        long size = range.count();
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, size);
        NumberRuns.fillWithSteps(heap, list, (int) size, range.start(), range.step());
        return heap.retain(list);
    }

    @Builtin(
            name = "concat",
            doc = "A new list of the items of `first` and then those of `second`.",
            effect = READS,
            pure = true)
    static long concat(Caller caller, @Param(LIST) long first, @Param(LIST) long second) {
        Heap heap = caller.heap();
        int leading = Lists.size(first);
        int trailing = Lists.size(second);
        long joined = Numbers.heldList(caller, (long) leading + trailing);
        Lists.addAllToFresh(heap, joined, Lists.items(first), leading);
        Lists.addAllToFresh(heap, joined, Lists.items(second), trailing);
        return heap.retain(joined);
    }

    @Builtin(
            name = "list_slice",
            doc =
                    "A new list of the items from `start` up to `end`. A negative bound counts from the end, and a bound outside the list stops at its edge.",
            effect = READS,
            pure = true)
    static long slice(Heap heap, @Param(LIST) long list, double start, double end) {
        int from = Bounds.within(start, Lists.size(list));
        return Lists.slice(heap, list, from, Math.max(from, Bounds.within(end, Lists.size(list))));
    }

    @Builtin(
            name = "list_truncate",
            intrinsic = Intrinsic.LIST_TRUNCATE,
            doc = "Drops the items from index `new_len` on. A negative length raises `value`. Returns `list`.",
            pure = true)
    static long truncate(
            Heap heap,
            @Param(value = LIST, error = "list_truncate: first argument must be a list") long list,
            @Param(error = "list_truncate: new_len must be a number") double newLen) {
        if ((int) newLen < 0) {
            throw ScriptError.value(
                    "list_truncate: new_len must be >= 0 (got " + NumberText.of(Math.ceil(newLen)) + ")");
        }
        Lists.truncate(heap, list, (int) newLen);
        return heap.retain(list);
    }

    @Builtin(
            name = "list_remove_at",
            intrinsic = Intrinsic.LIST_REMOVE_AT,
            doc =
                    "Removes the item at `index`. One that is negative or past the last raises `index_range`. Returns `list`.",
            pure = true)
    static long removeAt(Heap heap, @Param(LIST) long list, double index) {
        heap.release(Lists.remove(heap, list, position("list_remove_at", list, index, 0)));
        return heap.retain(list);
    }

    @Builtin(
            name = "list_insert_at",
            doc =
                    "Puts `item` in at `index`, which must be from 0 to the length, or it raises `index_range`. Returns `list`.",
            pure = true)
    static long insertAt(Heap heap, @Param(LIST) long list, double index, long item) {
        int at = position("list_insert_at", list, index, 1);
        Lists.insert(heap, list, at, heap.retain(item));
        return heap.retain(list);
    }

    /** @param extra how many places after the last item count too */
    private static int position(String builtin, long list, double index, int extra) {
        int at = (int) index;
        int size = Lists.size(list);
        if (at < 0 || at >= size + extra) {
            throw ScriptError.range(
                    builtin + ": index " + NumberText.of(index) + " out of range (list length " + size + ")");
        }
        return at;
    }

    @Builtin(
            name = "list_index_of",
            doc = "The index of the first item that `==` `value`, or -1.",
            effect = READS,
            pure = true)
    static int indexOf(Heap heap, @Param(LIST) long list, long value) {
        return Membership.indexOf(heap, list, value);
    }

    @Builtin(name = "list_contains", doc = "Whether some item `==` `value`.", effect = READS, pure = true)
    static boolean contains(Heap heap, @Param(LIST) long list, long value) {
        return indexOf(heap, list, value) >= 0;
    }
}
