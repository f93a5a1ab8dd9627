package org.eigenscript.builtins.net;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.List;
import org.eigenscript.builtins.json.JsonReader;
import org.eigenscript.builtins.json.JsonWriter;
import org.eigenscript.builtins.json.LongIntegers;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.net.Network;
import org.eigenscript.net.SharedStore;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** A program and all its HTTP requests share one store of copies, and each call is atomic. */
final class SharedStoreBuiltins {
    private SharedStoreBuiltins() {}

    private static SharedStore store(Caller caller) {
        return Network.of(caller).store();
    }

    @Builtin(
            name = "shared_set",
            doc = "Stores what `json_encode` keeps of `value`. Raises `limit` if that would overfill the store.",
            effect = READS)
    static void set(Caller caller, String key, long value) {
        Object copy;
        if (Value.isNumber(value) && !Value.isBool(value)) {
            copy = Value.number(value);
        } else if (Value.isString(value)) {
            copy = Strings.text(value);
        } else {
            copy = new SharedStore.Json(JsonWriter.encode(caller.heap(), value).text());
        }
        if (!store(caller).set(key, copy)) {
            throw ScriptError.limit("shared_set: the shared store has no room for '" + key + "'");
        }
    }

    @Builtin(name = "shared_get", doc = "A copy of the value, or null.", effect = READS)
    static long get(Caller caller, String key) {
        return valueOf(caller, store(caller).get(key));
    }

    private static long valueOf(Caller caller, @Nullable Object stored) {
        if (stored instanceof SharedStore.Json json) {
            return JsonReader.decode(caller, "shared_get", Bytes.encode(json.text()), LongIntegers.REFUSE);
        }
        if (stored instanceof String text) {
            return Strings.of(caller.heap(), text);
        }
        return stored instanceof Double number ? Value.of(number) : Value.NULL;
    }

    @Builtin(
            name = "shared_incr",
            doc =
                    "Adds `delta` to a number, which starts at 0, and returns the sum. Raises `type_mismatch` if the value is no number, and `limit` if the store is full.",
            effect = READS)
    static double increment(Caller caller, String key, double delta) {
        return store(caller).add(key, delta);
    }

    @Builtin(name = "shared_has", doc = "Whether the key is stored.", effect = READS)
    static boolean has(Caller caller, String key) {
        return store(caller).get(key) != null;
    }

    @Builtin(name = "shared_delete", doc = "Removes a key. Returns 1, or 0 if it was not there.", effect = READS)
    static int delete(Caller caller, String key) {
        return store(caller).remove(key) ? 1 : 0;
    }

    @Builtin(name = "shared_keys", doc = "A list of the keys, oldest first.", effect = READS)
    static long keys(Caller caller) {
        Heap heap = caller.heap();
        List<String> keys = store(caller).keys();
        long list = Numbers.heldList(caller, keys.size());
        for (String key : keys) {
            Lists.addToFresh(heap, list, Strings.of(heap, key));
        }
        return heap.retain(list);
    }

    @Builtin(name = "shared_size", doc = "The number of keys.", effect = READS)
    static int size(Caller caller) {
        return store(caller).count();
    }

    @Builtin(name = "shared_clear", doc = "Removes every key.", effect = READS)
    static void clear(Caller caller) {
        store(caller).clear();
    }
}
