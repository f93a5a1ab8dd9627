package org.eigenscript.builtins.store;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.DICT;

import java.util.List;
import java.util.Optional;
import org.eigenscript.builtins.io.FileCall;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Host;
import org.eigenscript.store.OpenStores;
import org.eigenscript.store.Transaction;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** A [store](store.md) is a file of named collections, each holding dicts under string keys; a closed or invalid handle raises `value`. */
final class StoreBuiltins {
    private StoreBuiltins() {}

    @Builtin(
            name = "store_open",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc =
                    "A handle to the store at `path`, which is made if it is missing. A file that is damaged or open in another process raises `io`.")
    static long open(Caller caller, String path) {
        FileCall file = new FileCall("store_open", path);
        if (path.isEmpty() || path.endsWith("/")) {
            throw ScriptError.io("store_open: cannot create '" + path + "'");
        }
        OpenStores stores = StoreCall.stores(caller);
        Heap heap = caller.heap();
        long handle = caller.hold(Dicts.create(heap));
        Host host = caller.host();
        long number = StoreCall.waiting(caller, "store_open", path, _ -> stores.open(host.resolve(file.path()), path));
        Dicts.putField(heap, handle, StoreCall.HANDLE_NUMBER, Value.of((double) number));
        Dicts.putField(heap, handle, "_type", Strings.of(heap, "eigenstore"));
        return heap.retain(handle);
    }

    @Builtin(
            name = "store_close",
            tape = TapeRole.EFFECT,
            doc = "Closes a handle. The last one in the process unlocks the file.")
    static void close(Caller caller, long handle) {
        StoreCall call = StoreCall.of(caller, "store_close", handle);
        OpenStores stores = StoreCall.stores(caller);
        call.waiting(_ -> {
            stores.close(call.number());
            return true;
        });
    }

    @Builtin(
            name = "store_put",
            tape = TapeRole.KEYED_EFFECT,
            doc =
                    "Adds a dict to a collection and returns its key: its `_id` if that is a non-empty string, or else a new number, as a string, which becomes its `_id`. A key that is in use raises `value`.")
    static String put(Caller caller, long handle, String collection, @Param(DICT) long record) {
        StoreCall call = StoreCall.of(caller, "store_put", handle);
        long id = Dicts.get(caller.heap(), record, RecordKeys.FIELD);
        String given = Value.isString(id) ? Strings.text(id) : "";
        RecordWriter.Text text = RecordWriter.encode(caller, "store_put", given, record);
        if (given.isEmpty()) {
            String key = call.run(store -> store.putNumbered(collection, text::withKey));
            RecordKeys.set(caller.heap(), record, key);
            return key;
        }
        boolean allowsDuplicates = StoreCall.stores(caller).allowsDuplicates;
        call.run(store -> {
            if (allowsDuplicates) {
                store.putAnother(collection, given, text.bytes());
            } else if (!store.put(collection, given, text.bytes())) {
                throw ScriptError.value("store_put: '" + collection + "' already has a record with the _id '" + given
                        + "' (store_update replaces one)");
            }
            return true;
        });
        return given;
    }

    @Builtin(
            name = "store_get",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "The record with a key, or null. A whole number stands for its digits.")
    static long get(Caller caller, long handle, String collection, long key) {
        String id = RecordKeys.text("store_get", key);
        StoreCall call = StoreCall.of(caller, "store_get", handle);
        Optional<byte[]> json = call.run(store -> Optional.ofNullable(store.get(collection, id)));
        return json.isEmpty() ? Value.NULL : caller.heap().retain(call.record(json.get()));
    }

    @Builtin(
            name = "store_delete",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "Removes the record with a key. Returns whether there was one.")
    static boolean delete(Caller caller, long handle, String collection, long key) {
        String id = RecordKeys.text("store_delete", key);
        return StoreCall.of(caller, "store_delete", handle).run(store -> store.delete(collection, id));
    }

    @Builtin(
            name = "store_query",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "A list of all the records of a collection.")
    static long query(Caller caller, long handle, String collection) {
        Heap heap = caller.heap();
        StoreCall call = StoreCall.of(caller, "store_query", handle);
        List<byte[]> texts = call.run(store -> store.all(collection));
        long records = caller.hold(Lists.create(heap, texts.size()));
        for (byte[] json : texts) {
            caller.heap().checkStop();
            Lists.addToFresh(heap, records, heap.retain(call.record(json)));
        }
        return heap.retain(records);
    }

    @Builtin(
            name = "store_count",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "The number of records in a collection.")
    static int count(Caller caller, long handle, String collection) {
        return StoreCall.of(caller, "store_count", handle).run(store -> store.count(collection));
    }

    @Builtin(
            name = "store_update",
            tape = TapeRole.KEYED_EFFECT,
            doc =
                    "Replaces the record with a key by a dict, whose `_id` becomes that key. Returns whether there was one.")
    static boolean update(Caller caller, long handle, String collection, long key, @Param(DICT) long record) {
        String id = RecordKeys.text("store_update", key);
        StoreCall call = StoreCall.of(caller, "store_update", handle);
        RecordWriter.Text text = RecordWriter.encode(caller, "store_update", id, record);
        boolean found = call.run(store -> store.update(collection, id, text.bytes()));
        if (found) {
            RecordKeys.set(caller.heap(), record, id);
        }
        return found;
    }

    @Builtin(
            name = "store_collections",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "The names of a store's collections, oldest first.")
    static long collections(Caller caller, long handle) {
        List<String> names = StoreCall.of(caller, "store_collections", handle).run(Transaction::collections);
        Heap heap = caller.heap();
        long list = caller.hold(Lists.create(heap, names.size()));
        for (String name : names) {
            Lists.addToFresh(heap, list, Strings.of(heap, name));
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "store_drop",
            tape = TapeRole.EFFECT,
            effect = READS,
            doc = "Removes a collection with its records. Returns whether there was one.")
    static boolean drop(Caller caller, long handle, String collection) {
        return StoreCall.of(caller, "store_drop", handle).run(store -> store.drop(collection));
    }
}
