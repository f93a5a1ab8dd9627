package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.DICT;
import static org.eigenscript.vm.library.Param.Type.STRING;

import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Intrinsic;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Dicts have string keys, and keep them in the order of insertion. */
final class DictBuiltins {
    private DictBuiltins() {}

    @Builtin(name = "keys", doc = "A new list of the keys.", effect = READS, pure = true)
    static long keys(Caller caller, @Param(DICT) long dict) {
        return column(caller, dict, true);
    }

    @Builtin(name = "values", doc = "A new list of the values.", effect = READS, pure = true)
    static long values(Caller caller, @Param(DICT) long dict) {
        return column(caller, dict, false);
    }

    private static long column(Caller caller, long dict, boolean wantsKeys) {
        Heap heap = caller.heap();
        long list = Numbers.heldList(caller, Dicts.size(dict));
        for (int position = 0, end = Dicts.end(dict); position < end; position++) {
            heap.checkStop(position);
            long key = Dicts.keyAt(dict, position);
            if (key != Value.UNBOUND) {
                Lists.addToFresh(heap, list, heap.retain(wantsKeys ? key : Dicts.valueAt(dict, position)));
            }
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "has_key",
            intrinsic = Intrinsic.HAS_KEY,
            doc = "Whether `dict` has `key`, even with a null value.",
            effect = READS,
            pure = true)
    static boolean hasKey(@Param(DICT) long dict, @Param(STRING) long key) {
        return Dicts.find(dict, key) != Value.UNBOUND;
    }

    @Builtin(
            name = "dict_set",
            intrinsic = Intrinsic.DICT_SET,
            doc = "Stores `value` under `key`. Returns `dict`.",
            pure = true)
    static long set(Heap heap, @Param(DICT) long dict, @Param(STRING) long key, long value) {
        Dicts.put(heap, dict, key, heap.retain(value));
        return heap.retain(dict);
    }

    @Builtin(name = "dict_remove", doc = "Removes `key`, if it is there. Returns `dict`.", pure = true)
    static long remove(Heap heap, @Param(DICT) long dict, @Param(STRING) long key) {
        Dicts.remove(heap, dict, key);
        return heap.retain(dict);
    }
}
