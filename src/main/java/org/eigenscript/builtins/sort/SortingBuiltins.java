package org.eigenscript.builtins.sort;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Param.Type.CALLABLE;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Both sorts are ascending and stable. */
final class SortingBuiltins {
    private SortingBuiltins() {}

    @Builtin(
            name = "sort",
            doc =
                    "Sorts a list in place: numbers, strings by their bytes, or lists item by item. Any mix is an error. Returns `list`.",
            pure = true)
    static long sort(Heap heap, @Param(LIST) long list) {
        if (Lists.size(list) > 1) {
            // Another thread may change the list meanwhile.
            long items = Header.isShared(list) ? heap.hold(Lists.slice(heap, list, 0, Lists.size(list))) : list;
            int odd = KeyOrder.firstMisfit(heap, items);
            if (odd >= 0) {
                throw ScriptError.type("sort requires all numbers, all strings or all lists (element " + odd + " is "
                        + Value.typeName(Lists.get(items, odd)) + "); use sort_by for records");
            }
            Lists.reorder(heap, list, inOrder(heap, items, new KeyOrder(heap, "sort", items).positions()));
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "sort_by",
            doc =
                    "A new list of the items, in the order in which `sort` would put the keys that `key_fn` gives for them. A function of several parameters receives an item that is a list spread over them.",
            effect = CALLS_BACK,
            pure = true)
    static long sortBy(Caller caller, @Param(LIST) long list, @Param(CALLABLE) long keyFn) {
        Heap heap = caller.heap();
        // The function may change the list, but it cannot reach the copy.
        long copy = caller.hold(Lists.slice(heap, list, 0, Lists.size(list)));
        long keys = caller.hold(caller.callForEach(keyFn, copy));
        int odd = KeyOrder.firstMisfit(heap, keys);
        if (odd >= 0) {
            long key = Lists.get(keys, odd);
            String which = " (element " + odd + " gave " + Value.typeName(key) + ")";
            throw ScriptError.type(
                    KeyOrder.hasOrder(key)
                            ? "sort_by: cannot compare keys of two types, since the first is "
                                    + Value.typeName(Lists.get(keys, 0)) + which
                            : "sort_by: key function must return a number, a string or a list" + which);
        }
        Lists.reorder(heap, copy, inOrder(heap, copy, new KeyOrder(heap, "sort_by", keys).positions()));
        return heap.retain(copy);
    }

    private static long[] inOrder(Heap heap, long list, int[] positions) {
        long[] items = new long[positions.length];
        long first = Lists.items(list);
        for (int i = 0; i < items.length; i++) {
            heap.checkStop(i);
            items[i] = Memory.getLong(first + (long) positions[i] * Long.BYTES);
        }
        return items;
    }
}
