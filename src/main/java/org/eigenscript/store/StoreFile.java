package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A locked file of either format, with its index. Only the holder of the store's lock may call it. */
final class StoreFile {
    /** Less dead weight than this is not worth a copy. */
    private static final long LEAST_WASTE = 1 << 18;

    /** What a closed file held, which spares reading it again if its stamp is the same. */
    record Memory(List<Object> stamp, Contents contents, boolean isNameSynced) {}

    private final LockedFiles files;
    private final List<Object> firstStamp;
    private Contents contents = new Contents();

    /** Null for a file of format 1. */
    private @Nullable Log log;

    /** After a compaction has failed, the next waits until the file is this long. */
    private long retryLength;

    /** Changes nothing in a file that is damaged. An empty one becomes an empty store. */
    StoreFile(LockedFiles files, @Nullable Memory memory) throws IOException {
        this.files = files;
        FileChannel data = files.data();
        Header header = Header.starts(data) ? Header.read(data) : null;
        long end = data.size();
        if (memory != null && memory.stamp.equals(files.stamp())) {
            contents = memory.contents;
            files.isNameSynced = memory.isNameSynced;
        } else if (header == null) {
            PagedFile.load(files, contents);
        } else {
            end = contents.load(data, header, end);
        }
        firstStamp = files.stamp();
        if (header != null) {
            if (end > header.mark()) {
                // A process that was killed may have left commits that the disk does not have yet.
                files.disk.sync(data);
                files.syncName();
            }
            log = new Log(files, data, header, end);
        } else if (data.size() == 0) {
            compact();
        }
        if (files.mayBeEmpty) {
            files.removeDraft();
        }
    }

    Contents contents() {
        return contents;
    }

    /** Null while the file is of format 1. */
    @Nullable
    Log log() {
        return log;
    }

    /** Converts a file of format 1. */
    Log logForWriting() throws IOException {
        return log == null ? compact() : log;
    }

    /** After a failed sync, goes back to the last commit that reached the disk. */
    void recover() throws IOException {
        if (log != null && log.syncs.hasFailed()) {
            contents = new Contents();
            long end = contents.load(files.data(), log.header, log.syncs.lastDurable());
            log = new Log(files, files.data(), log.header, end);
        }
    }

    byte[] read(Records.Slot slot) throws IOException {
        return checked(
                slot,
                log == null
                        ? Disk.read(files.data(), slot.position, slot.length)
                        : log.read(slot.position, slot.length));
    }

    List<byte[]> readAll(Records records) throws IOException {
        if (log != null) {
            log.flush();
        }
        ReadAhead in = new ReadAhead(files.data());
        List<byte[]> texts = new ArrayList<>(records.size());
        for (Records.Slot slot : records.inOrder()) {
            texts.add(checked(slot, in.read(slot.position, slot.length)));
        }
        return texts;
    }

    private static byte[] checked(Records.Slot slot, byte[] json) throws StoreException {
        if (Entry.checksumOf(json) != slot.checksum) {
            throw StoreException.damaged("the record '" + slot.key + "' fails its checksum");
        }
        return json;
    }

    /** Compacts a file that is mostly dead, so the copies cost no more than the writes that called for them. */
    void compactIfWasteful() {
        long length = log == null ? 0 : log.end();
        long allowed = Math.max(contents.bytes(), LEAST_WASTE);
        if (length - contents.bytes() > allowed && length >= retryLength) {
            try {
                compact();
            } catch (IOException | OutOfMemoryError e) {
                // The old file is whole, and the write before this has succeeded.
                retryLength = length + allowed;
            }
        }
    }

    /** Replaces the file with one of format 2 that has only the live records. Every change so far is committed. */
    Log compact() throws IOException {
        if (log != null) {
            log.requireUnchanged();
            log.syncs.await(log.end());
        }
        if (log == null && !files.stamp().equals(firstStamp)) {
            // The C implementation ignores locks, and what it has written must not be dropped.
            throw StoreException.changedOutside();
        }
        List<Records.Slot> slots = new ArrayList<>();
        for (Records records : contents.collections()) {
            slots.addAll(records.inOrder());
        }
        long[] positions = new long[slots.size()];
        Log fresh = files.replace(draft -> copyTo(draft, positions));
        for (int i = 0; i < positions.length; i++) {
            slots.get(i).position = positions[i];
        }
        log = fresh;
        retryLength = 0;
        return fresh;
    }

    private Log copyTo(FileChannel draft, long[] positions) throws IOException {
        Header header = Header.create(files.disk, draft);
        Log out = new Log(files, draft, header, Header.SIZE);
        ReadAhead in = new ReadAhead(files.data());
        int copied = 0;
        for (Records records : contents.collections()) {
            String nextId = Long.toString(records.nextId);
            out.append(Entry.of(Entry.Kind.CREATE, records.name, nextId, Entry.NO_JSON), Entry.NO_JSON);
            for (Records.Slot slot : records.inOrder()) {
                // With the old checksum, so that a damaged record stays known as one.
                Entry entry = new Entry(Entry.Kind.ADD, records.name, slot.key, slot.length, slot.checksum);
                positions[copied++] = out.append(entry, in.read(slot.position, slot.length));
            }
        }
        out.commit();
        header.raiseMark(files.disk, draft, out.end());
        return new Log(files, draft, header, out.end());
    }

    /** Tidies the file for closing. Every acknowledged commit is on the disk already, so a failure loses nothing but the result. */
    @Nullable
    Memory finish() {
        try {
            recover();
            if (log != null) {
                log.syncs.await(log.syncs.committed());
                log.seal();
            }
            return new Memory(log == null ? firstStamp : files.stamp(), contents, files.isNameSynced);
        } catch (IOException e) {
            return null;
        }
    }
}
