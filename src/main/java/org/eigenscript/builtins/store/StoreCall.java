package org.eigenscript.builtins.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Pause;
import org.eigenscript.store.OpenStores;
import org.eigenscript.store.ProcessStore;
import org.eigenscript.store.StoreException;
import org.eigenscript.store.Transaction;
import org.eigenscript.vm.library.Caller;

/** One builtin's use of the store behind a handle, with failures turned into a script's errors. */
record StoreCall(Caller caller, String builtin, long number, OpenStores.Handle handle) {
    static final String HANDLE_NUMBER = "_store_id";

    /** It touches no heap value, since the thread waits meanwhile for the disk or for another thread. */
    @FunctionalInterface
    interface Action<T> {
        T run(Transaction transaction) throws IOException;
    }

    /** The same, outside any transaction. */
    @FunctionalInterface
    interface Wait<T> {
        T run(Pause pause) throws IOException;
    }

    static OpenStores stores(Caller caller) {
        return caller.state(OpenStores.class, OpenStores::new);
    }

    /** Raises unless the value is the handle of an open store. */
    static StoreCall of(Caller caller, String builtin, long value) {
        long field = Value.isDict(value) ? Dicts.get(caller.heap(), value, HANDLE_NUMBER) : Value.NULL;
        if (!Value.isNumber(field) || Value.number(field) != Math.rint(Value.number(field))) {
            throw ScriptError.value(builtin + ": expected a store handle (got " + Value.typeName(value) + ")");
        }
        long number = (long) Value.number(field);
        OpenStores.Handle handle = stores(caller).find(number);
        if (handle == null) {
            throw closed(builtin);
        }
        return new StoreCall(caller, builtin, number, handle);
    }

    private static ScriptError closed(String builtin) {
        return ScriptError.value(builtin + ": the store handle is closed, or is not one that store_open gave");
    }

    /** Runs an action in a transaction of its own. */
    <T> T run(Action<T> action) {
        return waiting(pause -> {
            try (StoreTransaction open = begin(pause)) {
                T result = action.run(open.transaction());
                open.transaction().commit(pause);
                return result;
            }
        });
    }

    StoreTransaction begin(Pause pause) throws IOException {
        ProcessStore shared = handle.shared();
        if (!shared.retain()) {
            throw closed(builtin);
        }
        boolean hasBegun = false;
        try {
            StoreTransaction open = new StoreTransaction(handle, shared.store().begin(pause));
            hasBegun = true;
            return open;
        } finally {
            if (!hasBegun) {
                shared.close();
            }
        }
    }

    <T> T waiting(Wait<T> wait) {
        return waiting(caller, builtin, handle.name(), wait);
    }

    static <T> T waiting(Caller caller, String builtin, String path, Wait<T> wait) {
        try (Pause pause = caller.pauses().pause()) {
            return wait.run(pause);
        } catch (IOException e) {
            throw failure(builtin, path, e);
        } catch (OutOfMemoryError e) {
            throw ScriptError.limit(builtin + ": out of memory (for the store '" + path + "')");
        }
    }

    /** The record that a stored text stands for, which the caller holds. */
    long record(byte[] json) {
        try {
            return RecordReader.decode(caller, json);
        } catch (StoreException e) {
            throw failure(builtin, handle.name(), e);
        }
    }

    private static ScriptError failure(String builtin, String path, IOException failure) {
        String problem = "cannot use";
        String cause = Objects.requireNonNullElse(failure.getMessage(), "interrupted");
        if (failure instanceof StoreException diagnosed) {
            problem = switch (diagnosed.reason()) {
                case CANNOT_CREATE -> "cannot create";
                case IN_USE -> "cannot lock";
                case DAMAGED -> "invalid database file";
            };
        } else if (failure instanceof AccessDeniedException denied) {
            cause = Bytes.fromPlatform("no permission to write " + denied.getFile());
        } else if (failure instanceof FileSystemException refused && refused.getReason() == null) {
            cause = Bytes.fromPlatform("cannot open " + refused.getFile());
        } else {
            cause = Bytes.fromPlatform(cause);
        }
        return ScriptError.io(
                builtin + ": " + problem + " '" + path + "'" + (cause.isEmpty() ? "" : " (" + cause + ")"));
    }
}
