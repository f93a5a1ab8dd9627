package org.eigenscript.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eigenscript.platform.Pause;
import org.eigenscript.store.Entry.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One thread's turn at a store. Its changes happen all or not at all: closing it undoes them unless it has committed. One that
 * begins inside another is part of that, and can be undone alone. Every string is a byte string.
 */
public final class Transaction implements AutoCloseable {
    private static final String FIRST_ID = "1";

    private final Store store;
    private final StoreFile file;
    private final @Nullable Transaction outer;

    /** Shared with the outer transactions. This one's part starts at {@link #firstUndo}. */
    private final List<Runnable> undos;

    private final int firstUndo;

    /** How much of the log its answers rest on. Another thread's commit is given away only once the disk has it. */
    private long seen;

    private boolean isOver;

    Transaction(Store store, StoreFile file, @Nullable Transaction outer) {
        this.store = store;
        this.file = file;
        this.outer = outer;
        undos = outer == null ? new ArrayList<>() : outer.undos;
        firstUndo = undos.size();
    }

    private Contents contents() {
        seen = Long.MAX_VALUE;
        return file.contents();
    }

    private Records.@Nullable Slot find(String collection, String key) {
        Records records = file.contents().find(collection);
        Records.Slot slot = records == null ? null : records.find(key);
        seen = Math.max(seen, slot == null ? Long.MAX_VALUE : slot.position + slot.length);
        return slot;
    }

    public List<String> collections() {
        List<String> names = new ArrayList<>();
        contents().collections().forEach(records -> names.add(records.name));
        return names;
    }

    public int count(String collection) {
        Records records = contents().find(collection);
        return records == null ? 0 : records.size();
    }

    public byte @Nullable [] get(String collection, String key) throws IOException {
        Records.Slot slot = find(collection, key);
        return slot == null ? null : file.read(slot);
    }

    /** In the order in which they were last written. */
    public List<byte[]> all(String collection) throws IOException {
        Records records = contents().find(collection);
        return records == null ? new ArrayList<>() : file.readAll(records);
    }

    /** Adds a record, unless one has that key. Returns whether it did. */
    public boolean put(String collection, String key, byte[] json) throws IOException {
        if (findOrCreate(collection).has(key)) {
            return false;
        }
        putAnother(collection, key, json);
        return true;
    }

    /** Adds a record even if one has that key, as format 1 allows. */
    public void putAnother(String collection, String key, byte[] json) throws IOException {
        findOrCreate(collection);
        change(Kind.ADD, collection, key, json);
    }

    /** Adds a record under a number that the collection has never given out, and returns that key. */
    public String putNumbered(String collection, Function<String, byte[]> jsonWithKey) throws IOException {
        String key = findOrCreate(collection).freshKey();
        change(Kind.ADD_NUMBERED, collection, key, jsonWithKey.apply(key));
        return key;
    }

    private Records findOrCreate(String collection) throws IOException {
        Records records = contents().find(collection);
        if (records != null) {
            return records;
        }
        change(Kind.CREATE, collection, FIRST_ID, Entry.NO_JSON);
        return findOrCreate(collection);
    }

    /** Returns whether there was such a record, as {@link #delete} and {@link #drop} do. */
    public boolean update(String collection, String key, byte[] json) throws IOException {
        Records.Slot slot = find(collection, key);
        if (slot != null) {
            change(Kind.REPLACE, collection, key, json);
        }
        return slot != null;
    }

    public boolean delete(String collection, String key) throws IOException {
        Records.Slot slot = find(collection, key);
        if (slot != null) {
            change(Kind.DELETE, collection, key, Entry.NO_JSON);
        }
        return slot != null;
    }

    public boolean drop(String collection) throws IOException {
        Records records = contents().find(collection);
        if (records != null) {
            change(Kind.DROP, collection, "", Entry.NO_JSON);
        }
        return records != null;
    }

    /** Rewrites the file without what was deleted or replaced. Returns false, inside another transaction, where it cannot. */
    public boolean compact() throws IOException {
        if (outer != null || !undos.isEmpty()) {
            return false;
        }
        file.compact().syncs.force();
        return true;
    }

    private void change(Kind kind, String collection, String key, byte[] json) throws IOException {
        Log log = file.logForWriting();
        long start = log.end();
        undos.add(() -> log.rewind(start));
        Entry entry = Entry.of(kind, collection, key, json);
        long position = log.append(entry, json);
        try {
            undos.add(contents().apply(entry, position));
        } catch (OutOfMemoryError e) {
            // The index may be half changed, and this has it read again.
            log.syncs.fail(new IOException("out of memory"));
            throw e;
        }
    }

    /** Ends the transaction. Unless it is inside another, it returns once its changes would survive a power cut, or {@link Pause#awaitDisk} has seen to that. */
    public void commit(Pause pause) throws IOException {
        Log log = file.log();
        if (outer != null || log == null) {
            end();
            return;
        }
        if (!undos.isEmpty()) {
            log.commit();
            undos.clear();
            file.compactIfWasteful();
        }
        Syncs syncs = log.syncs;
        long committed = syncs.committed();
        end();
        if (syncs.durable() < Math.min(seen, committed)) {
            pause.awaitDisk(syncs, () -> syncs.await(committed));
        }
    }

    @Override
    public void close() {
        if (!isOver) {
            try {
                while (undos.size() > firstUndo) {
                    undos.removeLast().run();
                }
            } finally {
                end();
            }
        }
    }

    private void end() {
        isOver = true;
        if (outer != null) {
            outer.seen = Math.max(outer.seen, seen);
        }
        store.leave(outer);
    }
}
