package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The collections that a file's entries add up to. */
final class Contents {
    private final Map<String, Records> collections = new HashMap<>();
    private long made;
    private long bytes;

    /**
     * Takes in a log's commits, and returns where the last whole one ends.
     *
     * @param limit where to stop reading
     */
    long load(FileChannel file, Header header, long limit) throws IOException {
        if (limit < header.mark()) {
            throw StoreException.damaged("the file has " + limit + " of its " + header.mark() + " bytes");
        }
        ReadAhead in = new ReadAhead(file);
        List<Runnable> uncommitted = new ArrayList<>();
        long committed = Header.SIZE;
        long position = committed;
        for (Entry entry; (entry = Entry.read(in, position, limit, header.salt)) != null; ) {
            long json = position + entry.headSize();
            boolean isInDoubt = position >= header.mark();
            if (isInDoubt && Entry.checksumOf(in.read(json, entry.length())) != entry.checksum()) {
                break;
            }
            position = json + entry.length();
            Runnable undo = apply(entry, json);
            if (entry.kind() == Entry.Kind.COMMIT) {
                committed = position;
                uncommitted.clear();
            } else if (isInDoubt) {
                uncommitted.add(undo);
            }
        }
        if (committed < header.mark()) {
            throw StoreException.damaged("the entry at byte " + position + " fails its checksum");
        }
        uncommitted.reversed().forEach(Runnable::run);
        return committed;
    }

    @Nullable
    Records find(String name) {
        return collections.get(name);
    }

    /** Oldest first. */
    List<Records> collections() {
        List<Records> all = new ArrayList<>(collections.values());
        all.sort(Comparator.comparingLong(records -> records.serial));
        return all;
    }

    /** About the size of a file that has these and nothing dead. */
    long bytes() {
        return bytes;
    }

    /**
     * Makes a change, and returns what undoes it. Changes are undone in reverse order.
     *
     * @param json where the entry's JSON lies
     */
    Runnable apply(Entry entry, long json) throws StoreException {
        long before = bytes;
        long own = bytesOf(entry.collection());
        Runnable undo = change(entry, json);
        bytes += bytesOf(entry.collection()) - own;
        return () -> {
            undo.run();
            bytes = before;
        };
    }

    private long bytesOf(String name) {
        Records records = find(name);
        return records == null ? 0 : records.bytes();
    }

    private Runnable change(Entry entry, long json) throws StoreException {
        String name = entry.collection();
        Records.Slot slot = new Records.Slot(entry.key(), json, entry.length(), entry.checksum());
        return switch (entry.kind()) {
            case COMMIT -> () -> {};
            case CREATE -> {
                if (collections.putIfAbsent(name, new Records(name, made++, id(entry))) != null) {
                    throw StoreException.damaged("it lists '" + name + "' twice");
                }
                yield () -> collections.remove(name);
            }
            case ADD -> records(entry).add(slot);
            case ADD_NUMBERED -> {
                Records records = records(entry);
                long nextId = records.nextId;
                records.nextId = id(entry) + 1;
                Runnable remove = records.add(slot);
                yield () -> {
                    remove.run();
                    records.nextId = nextId;
                };
            }
            case REPLACE -> records(entry).replace(target(entry), slot);
            case DELETE -> records(entry).remove(target(entry));
            case DROP -> {
                Records records = records(entry);
                collections.remove(name);
                yield () -> collections.put(name, records);
            }
        };
    }

    private Records records(Entry entry) throws StoreException {
        Records records = find(entry.collection());
        if (records == null) {
            throw StoreException.damaged("an entry changes a collection that is not there");
        }
        return records;
    }

    private Records.Slot target(Entry entry) throws StoreException {
        Records.Slot slot = records(entry).find(entry.key());
        if (slot == null) {
            throw StoreException.damaged("an entry changes a record that is not there");
        }
        return slot;
    }

    private static long id(Entry entry) throws StoreException {
        try {
            return Long.parseLong(entry.key());
        } catch (NumberFormatException e) {
            throw StoreException.damaged("an automatic key is no number");
        }
    }
}
