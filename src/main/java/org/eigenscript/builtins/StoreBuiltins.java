package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;
import org.eigenscript.store.OpenStores;
import org.eigenscript.store.Store;
import org.eigenscript.vm.Arguments;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.jspecify.annotations.Nullable;

/** A [store](store.md) is a file of named collections, each holding dicts under string keys. */
final class StoreBuiltins {
    private static final String KEY_FIELD = "_id";

    private StoreBuiltins() {}

    @Builtin(
            name = "store_open",
            effect = READS,
            usage = "store_open requires a string path",
            doc =
                    "A handle to the store at `path`, which is made if it is missing. A file that is damaged or open in another process raises `io`.")
    static long open(Caller caller, String path) {
        if (path.isEmpty() || path.endsWith("/")) {
            throw ScriptError.io("store_open: cannot create '" + path + "'");
        }
        OpenStores stores = StoreCall.stores(caller);
        Heap heap = caller.heap();
        long handle = caller.hold(Dicts.create(heap));
        try {
            long number = Blocking.call(caller, host -> stores.open(host.resolve(path), path));
            Dicts.putField(heap, handle, StoreCall.HANDLE_NUMBER, Value.of((double) number));
        } catch (IOException e) {
            throw StoreCall.failure("store_open", path, e);
        } catch (OutOfMemoryError e) {
            throw StoreCall.tooLarge("store_open", path);
        }
        Dicts.putField(heap, handle, "_type", Strings.of(heap, "eigenstore"));
        return heap.retain(handle);
    }

    @Builtin(
            name = "store_close",
            doc = "Closes a handle. The last one to a file flushes it to the disk and unlocks it.")
    static void close(Caller caller, long handle) {
        StoreCall call = required(caller, "store_close", handle);
        OpenStores stores = StoreCall.stores(caller);
        Dicts.putField(caller.heap(), handle, StoreCall.HANDLE_NUMBER, Value.NULL);
        call.run(_ -> {
            stores.close(call.number());
            return true;
        });
    }

    @Builtin(
            name = "store_put",
            usage = "store_put requires [handle, collection, record]",
            doc =
                    "Adds a dict to a collection and returns its key: its `_id` if that is a non-empty string, or else a new number, as a string, which becomes its `_id`. It never replaces a record.")
    static String put(Caller caller, long handle, long collection, long record) {
        StoreCall call = onCollection(caller, "store_put", handle, collection);
        if (call == null) {
            throw ScriptError.value("store_put: invalid handle or collection");
        }
        requireDict(call, record);
        String name = Strings.text(collection);
        long id = Dicts.get(caller.heap(), record, KEY_FIELD);
        if (!Value.isString(id) || Strings.length(id) == 0) {
            return putFresh(call, name, record);
        }
        String key = Strings.text(id);
        String json = encode(call, key, record);
        return call.run(store -> {
            store.put(name, key, json);
            return key;
        });
    }

    /** The key is part of the text, which is made outside the store's lock, so another thread may take the key first. */
    private static String putFresh(StoreCall call, String collection, long record) {
        while (true) {
            String key = call.run(store -> store.freshKey(collection));
            String json = encode(call, key, record);
            if (call.run(store -> store.putFresh(collection, key, json))) {
                setKey(call.caller().heap(), record, key);
                return key;
            }
        }
    }

    @Builtin(
            name = "store_get",
            effect = READS,
            usage = "store_get requires [handle, collection, key]",
            doc = "The record with a key, or null. A number stands for the digits of its whole part.")
    static long get(Caller caller, long handle, long collection, long key) {
        StoreCall call = onCollection(caller, "store_get", handle, collection);
        String id = keyText(key);
        if (call == null || id == null) {
            return Value.NULL;
        }
        String name = Strings.text(collection);
        Optional<String> json = call.run(store -> Optional.ofNullable(store.get(name, id)));
        return json.isEmpty() ? Value.NULL : caller.heap().retain(call.record(json.get()));
    }

    @Builtin(
            name = "store_delete",
            effect = READS,
            usage = "store_delete requires [handle, collection, key]",
            doc = "Removes the record with a key. Returns 1, or 0 if there is none.")
    static boolean delete(Caller caller, long handle, long collection, long key) {
        StoreCall call = onCollectionOrRefuse(caller, "store_delete", handle, collection, ", key");
        String id = call == null ? null : keyTextOrRefuse(call, key);
        if (call == null || id == null) {
            return false;
        }
        String name = Strings.text(collection);
        return call.run(store -> store.delete(name, id));
    }

    @Builtin(
            name = "store_query",
            effect = READS,
            usage = "store_query requires [handle, collection]",
            doc = "A list of all the records of a collection.")
    static long query(Caller caller, long handle, long collection) {
        Heap heap = caller.heap();
        StoreCall call = onCollection(caller, "store_query", handle, collection);
        if (call == null) {
            return Lists.create(heap, 0);
        }
        String name = Strings.text(collection);
        List<String> texts = call.run(store -> store.all(name));
        long records = caller.hold(Lists.create(heap, texts.size()));
        for (String json : texts) {
            caller.heap().checkStop();
            Lists.addToFresh(heap, records, heap.retain(call.record(json)));
        }
        return heap.retain(records);
    }

    @Builtin(
            name = "store_count",
            effect = READS,
            usage = "store_count requires [handle, collection]",
            doc = "The number of records in a collection.")
    static int count(Caller caller, long handle, long collection) {
        StoreCall call = onCollectionOrRefuse(caller, "store_count", handle, collection, "");
        if (call == null) {
            return 0;
        }
        String name = Strings.text(collection);
        return call.run(store -> store.count(name));
    }

    @Builtin(
            name = "store_update",
            usage = "store_update requires [handle, collection, key, record]",
            doc =
                    "Replaces the record with a key by a dict, whose `_id` becomes that key. Returns 1, or 0 if there is none.")
    static boolean update(Caller caller, long handle, long collection, long key, long record) {
        StoreCall call = onCollectionOrRefuse(caller, "store_update", handle, collection, ", key, record");
        String id = call == null ? null : keyTextOrRefuse(call, key);
        if (call == null || id == null) {
            return false;
        }
        String name = Strings.text(collection);
        // A missing key gives 0 whatever the record is.
        if (call.run(store -> store.get(name, id) == null)) {
            return false;
        }
        requireDict(call, record);
        String json = encode(call, id, record);
        boolean found = call.run(store -> store.update(name, id, json));
        if (found) {
            setKey(caller.heap(), record, id);
        }
        return found;
    }

    @Builtin(name = "store_collections", effect = READS, doc = "The names of a store's collections, oldest first.")
    static long collections(Caller caller, long handle) {
        List<String> names = required(caller, "store_collections", handle).run(Store::collections);
        Heap heap = caller.heap();
        long list = caller.hold(Lists.create(heap, names.size()));
        for (String name : names) {
            Lists.addToFresh(heap, list, Strings.of(heap, name));
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "store_drop",
            effect = READS,
            usage = "store_drop requires [handle, collection]",
            doc = "Removes a collection with its records. Returns 1, or 0 if there is none.")
    static boolean drop(Caller caller, long handle, long collection) {
        StoreCall call = onCollectionOrRefuse(caller, "store_drop", handle, collection, "");
        if (call == null) {
            return false;
        }
        String name = Strings.text(collection);
        return call.run(store -> store.drop(name));
    }

    private static StoreCall required(Caller caller, String builtin, long handle) {
        StoreCall call = StoreCall.of(caller, builtin, handle);
        if (call == null) {
            throw ScriptError.type(builtin + " requires a store handle");
        }
        return call;
    }

    private static @Nullable StoreCall onCollection(Caller caller, String builtin, long handle, long collection) {
        return Value.isString(collection) ? StoreCall.of(caller, builtin, handle) : null;
    }

    /** @param rest the builtin's other parameters, for the message */
    private static @Nullable StoreCall onCollectionOrRefuse(
            Caller caller, String builtin, long handle, long collection, String rest) {
        StoreCall call = onCollection(caller, builtin, handle, collection);
        if (call == null) {
            Arguments.refuseIfStrict(caller, builtin + ": expected [store handle, string collection" + rest + "]");
        }
        return call;
    }

    private static @Nullable String keyText(long key) {
        if (Value.isNumber(key)) {
            return Long.toString((long) Value.number(key));
        }
        return Value.isString(key) ? Strings.text(key) : null;
    }

    private static @Nullable String keyTextOrRefuse(StoreCall call, long key) {
        String text = keyText(key);
        if (text == null) {
            Arguments.refuseIfStrict(call.caller(), call.builtin() + ": expected a string or number key");
        }
        return text;
    }

    private static void requireDict(StoreCall call, long record) {
        if (!Value.isDict(record)) {
            throw ScriptError.type(call.builtin() + ": record must be a dict");
        }
    }

    /** The text of a record with its key. It works on a copy, so a refused record does not keep a key it never got. */
    private static String encode(StoreCall call, String key, long record) {
        Heap heap = call.caller().heap();
        long copy = call.caller().hold(Dicts.create(heap));
        for (int i = 0; i < Dicts.end(record); i++) {
            long field = Dicts.keyAt(record, i);
            if (field != Value.UNBOUND) {
                Dicts.put(heap, copy, field, heap.retain(Dicts.valueAt(record, i)));
            }
        }
        setKey(heap, copy, key);
        return RecordWriter.encode(heap, call.builtin(), key, copy);
    }

    private static void setKey(Heap heap, long record, String key) {
        Dicts.putField(heap, record, KEY_FIELD, Strings.of(heap, key));
    }
}
