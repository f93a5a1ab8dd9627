package org.eigenscript.builtins.store;

import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.store.OpenStores;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.Truth;

/** The key of a record: how a script gives one, and how it gets into the script's own dict. */
public final class RecordKeys {
    static final String FIELD = "_id";

    private RecordKeys() {}

    /** A whole number stands for its digits. */
    static String text(String builtin, long key) {
        if (Value.isString(key)) {
            return Strings.text(key);
        }
        if (!Value.isNumber(key)) {
            throw ScriptError.type(builtin + ": key must be a string or a number (got " + Value.typeName(key) + ")");
        }
        double number = Value.number(key);
        if (number != Math.rint(number) || Math.abs(number) >= 0x1p63) {
            throw ScriptError.value(builtin + ": a number as a key must be whole and fit in 64 bits (got "
                    + NumberText.inMessage(number) + ")");
        }
        return Long.toString((long) number);
    }

    static void set(Heap heap, long record, String key) {
        Dicts.putField(heap, record, FIELD, Strings.of(heap, key));
    }

    /** See {@link OpenStores#allowsDuplicates}. */
    public static void allowDuplicates(Caller caller) {
        StoreCall.stores(caller).allowsDuplicates = true;
    }

    /**
     * Does to the record of a replayed write what the real one did. The record is the last argument, and its key is the
     * result or, if that only tells of success, the argument before.
     */
    public static void replay(Heap heap, String builtin, long arguments, int count, long result) {
        int given = Arguments.spreadCount(arguments, count);
        long items = Arguments.spread(arguments, count);
        long record = given < 2 ? Value.NULL : Arguments.get(items, given - 1);
        if (Value.isDict(record) && Truth.of(result)) {
            set(heap, record, text(builtin, Value.isString(result) ? result : Arguments.get(items, given - 2)));
        }
    }
}
