package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Appends entries to a file of format 2. Only the holder of the store's lock may call it. */
final class Log {
    private static final int FIRST_BUFFER = 1 << 10;
    private static final int LARGEST_BUFFER = 1 << 18;

    final Syncs syncs;
    final Header header;

    private final Disk disk;
    private final FileChannel file;

    /** The entries that follow those in the file. */
    private byte[] buffer = new byte[FIRST_BUFFER];

    private int buffered;
    private long written;

    /** Whether the file may go on past {@link #written}, with what a write left that failed or was taken back. */
    private boolean hasDebris;

    /** @param end where the last commit ends; the disk has that much */
    Log(LockedFiles files, FileChannel file, Header header, long end) throws IOException {
        disk = files.disk;
        this.file = file;
        this.header = header;
        written = end;
        hasDebris = file.size() > end;
        syncs = new Syncs(files, file, end);
    }

    long end() {
        return written + buffered;
    }

    /** Returns where the JSON lies. After a failure, {@link #rewind} to where the entry began. */
    long append(Entry entry, byte[] json) throws IOException {
        add(entry.head(header.salt));
        long position = end();
        add(json);
        return position;
    }

    private void add(byte[] bytes) throws IOException {
        if (bytes.length > LARGEST_BUFFER - buffered) {
            flush();
        }
        if (bytes.length > LARGEST_BUFFER) {
            write(bytes, bytes.length);
            return;
        }
        if (buffered + bytes.length > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(LARGEST_BUFFER, 2 * (buffered + bytes.length)));
        }
        System.arraycopy(bytes, 0, buffer, buffered, bytes.length);
        buffered += bytes.length;
    }

    /** Lets a read of the file see every entry. */
    void flush() throws IOException {
        if (buffered > 0) {
            write(buffer, buffered);
            buffered = 0;
        }
    }

    private void write(byte[] bytes, int length) throws IOException {
        syncs.requireSound();
        requireUnchanged();
        removeDebris();
        hasDebris = true;
        disk.write(file, written, bytes, length);
        hasDebris = false;
        written += length;
    }

    /** Whatever has been copied over the file, such as a backup, is not ours to write in. */
    void requireUnchanged() throws IOException {
        if (!hasDebris && file.size() != written) {
            throw StoreException.changedOutside();
        }
    }

    /** The sync keeps a power cut from mixing the old entries with the next ones. */
    private void removeDebris() throws IOException {
        if (hasDebris) {
            disk.truncate(file, written);
            syncs.force();
            hasDebris = false;
        }
    }

    byte[] read(long position, int length) throws IOException {
        if (position < written) {
            return Disk.read(file, position, length);
        }
        int from = (int) (position - written);
        return Arrays.copyOfRange(buffer, from, from + length);
    }

    /** Takes back the entries from a position on, none of which is committed. */
    void rewind(long position) {
        if (position < written) {
            written = position;
            hasDebris = true;
        }
        buffered = (int) (position - written);
    }

    /** Writes the entries since the last commit, so that they survive a kill. {@link #syncs} does the rest. */
    void commit() throws IOException {
        raiseMark();
        append(Entry.COMMIT, Entry.NO_JSON);
        flush();
        syncs.noteCommit(written);
    }

    /** Leaves a file that ends at its mark. */
    void seal() throws IOException {
        removeDebris();
        raiseMark();
    }

    private void raiseMark() throws IOException {
        requireUnchanged();
        header.raiseMark(disk, file, syncs.durable());
    }
}
