package org.eigenscript.store;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A store that all the VMs and threads of the process use together, and that closes when the last has let go. The system's
 * locks belong to the process, so this is the one thing that its VMs share.
 */
public final class ProcessStore implements Closeable {
    private static final int MAX_REMEMBERED = 16;

    /** Its monitor guards both tables, and each step of a count to or from zero. */
    private static final List<ProcessStore> OPEN = new ArrayList<>();

    /** The indexes of the stores that closed last, for programs that open one for each request. */
    private static final SequencedMap<Path, SoftReference<StoreFile.Memory>> CLOSED = new LinkedHashMap<>();

    private final Path path;
    private final Store store;
    private final AtomicInteger users = new AtomicInteger();

    private ProcessStore(Path path, Store store) {
        this.path = path;
        this.store = store;
    }

    /** The caller closes the result once. */
    static ProcessStore open(Path path) throws IOException {
        ProcessStore shared;
        synchronized (OPEN) {
            shared = findOrLock(path);
            shared.users.incrementAndGet();
        }
        try {
            shared.store.load();
            return shared;
        } catch (IOException | OutOfMemoryError e) {
            shared.close();
            throw e;
        }
    }

    private static ProcessStore findOrLock(Path path) throws IOException {
        for (ProcessStore shared : OPEN) {
            if (shared.store.isAt(path)) {
                return shared;
            }
        }
        SoftReference<StoreFile.Memory> memory = CLOSED.remove(path);
        OPEN.add(new ProcessStore(path, new Store(path, new Disk(), memory == null ? null : memory.get())));
        return OPEN.getLast();
    }

    public Store store() {
        return store;
    }

    /** Keeps the store open until one more {@link #close}. Returns false if it is too late for that. */
    public boolean retain() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() throws IOException {
        if (users.getAndUpdate(count -> count > 1 ? count - 1 : count) > 1) {
            return;
        }
        synchronized (OPEN) {
            if (users.decrementAndGet() == 0) {
                OPEN.remove(this);
                store.close();
                CLOSED.putLast(path, new SoftReference<>(store.memory()));
                if (CLOSED.size() > MAX_REMEMBERED) {
                    CLOSED.pollFirstEntry();
                }
            }
        }
    }
}
