package org.eigenscript.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One VM's open stores, by handle number. Handles to the same file share one store, which closes with the last. */
public final class OpenStores implements Closeable {
    /** A store with the name that the script opened it by. */
    public record Handle(Store store, String name) {}

    private final Map<Long, Handle> handles = new ConcurrentHashMap<>();
    private long lastNumber;

    /** Returns a handle number that has never been used. */
    public synchronized long open(Path path, String name) throws IOException {
        Store store = null;
        for (Handle handle : handles.values()) {
            if (handle.store.isAt(path)) {
                store = handle.store;
                break;
            }
        }
        handles.put(lastNumber + 1, new Handle(store == null ? Store.open(path) : store, name));
        return ++lastNumber;
    }

    /** Never waits. */
    public @Nullable Handle find(long number) {
        return handles.get(number);
    }

    public synchronized void close(long number) throws IOException {
        Handle closed = handles.remove(number);
        if (closed == null) {
            return;
        }
        for (Handle handle : handles.values()) {
            if (handle.store.equals(closed.store)) {
                return;
            }
        }
        closed.store.close();
    }

    /** Closes every store, even if one fails. */
    @Override
    public synchronized void close() throws IOException {
        IOException failure = null;
        for (long number : handles.keySet()) {
            try {
                close(number);
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
