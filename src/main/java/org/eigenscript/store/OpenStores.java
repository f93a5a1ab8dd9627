package org.eigenscript.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One VM's handles to stores, by number. */
public final class OpenStores implements Closeable {
    /** A store with the name that the script opened it by. */
    public record Handle(ProcessStore shared, String name) {}

    private final Map<Long, Handle> handles = new ConcurrentHashMap<>();
    private final AtomicLong lastNumber = new AtomicLong();

    /** Whether a put may repeat a key. A tape without records of the store repeats its run's puts on a store that has them. */
    public volatile boolean allowsDuplicates;

    /** Returns a handle number that has never been used. */
    public long open(Path path, String name) throws IOException {
        Handle handle = new Handle(ProcessStore.open(path), name);
        long number = lastNumber.incrementAndGet();
        handles.put(number, handle);
        return number;
    }

    /** Never waits. */
    public @Nullable Handle find(long number) {
        return handles.get(number);
    }

    public void close(long number) throws IOException {
        Handle closed = handles.remove(number);
        if (closed != null) {
            closed.shared.close();
        }
    }

    /** Closes every store, even if one fails. */
    @Override
    public void close() throws IOException {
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
