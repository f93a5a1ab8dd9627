package org.eigenscript.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open store: named collections of JSON records under keys. Every string is a byte string.
 *
 * <p>Any thread may call it. A write that returns survives a kill of the process; one that does not return is in the
 * file whole or not at all. Keys need not be unique, and a lookup finds the first record in the collection's order.
 */
public final class Store implements Closeable {
    /** The most bytes that a record's key and JSON may have together. */
    public static final int MAX_RECORD_BYTES = Page.CAPACITY - Page.RECORD_OVERHEAD;

    private final Disk disk;
    private final LockedFiles files;

    /** Null from the start of a write to its end, so that after a failure the file is read afresh. */
    private @Nullable Catalog catalog;

    private boolean hasWritten;
    private boolean isClosed;

    private Store(Disk disk, LockedFiles files) {
        this.disk = disk;
        this.files = files;
    }

    /** Opens a store, making the file if it is missing. A damaged file is left as it is. */
    public static Store open(Path path) throws IOException {
        return open(path, new Disk());
    }

    /** Copies a store's file, with the journal of any write that was cut short. */
    public static void copy(Path from, Path to) throws IOException {
        Files.copy(from, to);
        Path journal = LockedFiles.journalOf(from.toRealPath());
        if (Files.exists(journal)) {
            Files.copy(journal, LockedFiles.journalOf(to));
        }
    }

    static Store open(Path path, Disk disk) throws IOException {
        LockedFiles files = LockedFiles.open(path);
        Store store = new Store(disk, files);
        try {
            store.catalog();
            return store;
        } catch (IOException | OutOfMemoryError e) {
            files.close(files.mayBeEmpty);
            throw e;
        }
    }

    private synchronized Catalog catalog() throws IOException {
        if (isClosed) {
            throw new IOException("the store is closed");
        }
        if (catalog == null) {
            catalog = new Catalog(new PageFile(disk, files));
        }
        return catalog;
    }

    /** Whether a path leads to this store's file. */
    public boolean isAt(Path path) {
        return files.isAt(path);
    }

    public synchronized List<String> collections() throws IOException {
        return catalog().names();
    }

    public synchronized int count(String collection) throws IOException {
        RecordChain chain = catalog().find(collection);
        return chain == null ? 0 : chain.size();
    }

    public synchronized @Nullable String get(String collection, String key) throws IOException {
        RecordChain chain = catalog().find(collection);
        RecordChain.Slot slot = chain == null ? null : chain.find(key);
        return chain == null || slot == null ? null : chain.read(slot);
    }

    public synchronized List<String> all(String collection) throws IOException {
        RecordChain chain = catalog().find(collection);
        return chain == null ? List.of() : chain.readAll();
    }

    /** The key for the next record that brings none: a number that the collection has never given out. */
    public synchronized String freshKey(String collection) throws IOException {
        RecordChain chain = catalog().find(collection);
        return chain == null ? Long.toString(Catalog.FIRST_ID) : chain.freshKey();
    }

    /** Adds a record under what {@link #freshKey} gave. Returns false if another thread has used that key since. */
    public synchronized boolean putFresh(String collection, String key, String json) throws IOException {
        requireFit(key, json);
        if (!key.equals(freshKey(collection))) {
            return false;
        }
        write(edited -> {
            RecordChain chain = edited.findOrAdd(collection);
            chain.spendFreshKey();
            chain.add(key, json);
        });
        return true;
    }

    public synchronized void put(String collection, String key, String json) throws IOException {
        requireFit(key, json);
        write(edited -> edited.findOrAdd(collection).add(key, json));
    }

    /** Deletes a record and adds its replacement, as one write. Returns whether there was such a record. */
    public synchronized boolean update(String collection, String key, String json) throws IOException {
        requireFit(key, json);
        return replace(collection, key, json);
    }

    public synchronized boolean delete(String collection, String key) throws IOException {
        return replace(collection, key, null);
    }

    private boolean replace(String collection, String key, @Nullable String json) throws IOException {
        RecordChain chain = catalog().find(collection);
        RecordChain.Slot slot = chain == null ? null : chain.find(key);
        if (chain == null || slot == null) {
            return false;
        }
        write(_ -> {
            chain.remove(slot);
            if (json != null) {
                chain.add(key, json);
            }
        });
        return true;
    }

    public synchronized boolean drop(String collection) throws IOException {
        if (catalog().find(collection) == null) {
            return false;
        }
        write(edited -> edited.drop(collection));
        return true;
    }

    private static void requireFit(String key, String json) {
        if (key.isEmpty() || json.isEmpty() || (long) key.length() + json.length() > MAX_RECORD_BYTES) {
            throw new IllegalArgumentException("a record needs a key and a text that fit in a page");
        }
    }

    private interface Edit {
        void make(Catalog catalog) throws IOException;
    }

    private synchronized void write(Edit edit) throws IOException {
        Catalog edited = catalog();
        catalog = null;
        hasWritten = true;
        try {
            edit.make(edited);
            edited.commit();
        } catch (IOException failure) {
            try {
                catalog();
            } catch (IOException stillFailing) {
                failure.addSuppressed(stillFailing);
            }
            throw failure;
        }
        catalog = edited;
    }

    /** Waits until the disk has what was written, and lets other writers in. */
    @Override
    public synchronized void close() throws IOException {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try {
            if (hasWritten) {
                files.data.force(false);
            }
        } finally {
            files.close(catalog == null);
            catalog = null;
        }
    }
}
