package org.eigenscript.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.eigenscript.platform.Pause;
import org.jspecify.annotations.Nullable;

/** An open store: named collections of JSON records under keys. Threads take turns at it, each in a {@link Transaction}. */
public final class Store implements Closeable {
    private final LockedFiles files;
    private final Lock lock = new ReentrantLock();

    /** Null until it has been read. */
    private volatile @Nullable StoreFile file;

    private StoreFile.@Nullable Memory memory;
    private @Nullable Transaction innermost;

    /** Locks a file, which it makes if it is missing, and reads nothing yet. */
    Store(Path path, Disk disk, StoreFile.@Nullable Memory memory) throws IOException {
        files = LockedFiles.open(path, disk);
        this.memory = memory;
    }

    /** Copies a store's file, with the journal of any write that was cut short. */
    public static void copy(Path from, Path to) throws IOException {
        Files.copy(from, to);
        Path journal = LockedFiles.journalOf(from.toRealPath());
        if (Files.exists(journal)) {
            Files.copy(journal, LockedFiles.journalOf(to));
        }
    }

    /** Reads and checks the file, the first time. */
    StoreFile load() throws IOException {
        StoreFile loaded = file;
        return loaded != null ? loaded : loadOnce();
    }

    private synchronized StoreFile loadOnce() throws IOException {
        StoreFile loaded = file;
        if (loaded == null) {
            loaded = new StoreFile(files, memory);
            file = loaded;
            memory = null;
        }
        return loaded;
    }

    /** Whether a path leads to this store's file. */
    boolean isAt(Path path) {
        return files.isAt(path);
    }

    /** Waits until no other thread is in a transaction. */
    public Transaction begin(Pause pause) throws IOException {
        StoreFile loaded = load();
        pause.acquire(lock);
        try {
            if (innermost == null) {
                loaded.recover();
            }
            Transaction transaction = new Transaction(this, loaded, innermost);
            innermost = transaction;
            return transaction;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            lock.unlock();
            throw e;
        }
    }

    void leave(@Nullable Transaction outer) {
        innermost = outer;
        lock.unlock();
    }

    /** Lets other processes in. No thread may be using the store. */
    @Override
    public synchronized void close() throws IOException {
        StoreFile loaded = file;
        try {
            memory = loaded == null ? null : loaded.finish();
        } finally {
            files.close(loaded == null && files.mayBeEmpty);
        }
    }

    /** What a closed store can pass on to the next opening of its file. */
    synchronized StoreFile.@Nullable Memory memory() {
        return memory;
    }
}
