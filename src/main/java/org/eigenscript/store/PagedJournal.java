package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** The journal of a file of format 1: the last write that release 0.1.0 began, with what it replaces. */
record PagedJournal(long oldLength, long newLength, List<Patch> patches) {
    /** A run of bytes. Past the old end of the file, {@code before} is zeros. */
    @SuppressWarnings("ArrayRecordComponent") // Patches are never compared.
    record Patch(long position, byte[] before, byte[] after) {}

    /** "EIGJ". */
    private static final int MAGIC = 0x4A47_4945;

    /** The magic, the size of the body and its checksum. */
    private static final int PREFIX = 3 * Integer.BYTES;

    private static final int LENGTHS = 2 * Long.BYTES;
    private static final int PATCH_PREFIX = Long.BYTES + Integer.BYTES;

    /** The change in a journal, or null if it is empty, spent or only partly written. */
    static @Nullable PagedJournal read(FileChannel journal) throws IOException {
        if (journal.size() < PREFIX) {
            return null;
        }
        ByteBuffer prefix = Disk.view(Disk.read(journal, 0, PREFIX));
        int magic = prefix.getInt();
        int size = prefix.getInt();
        if (magic != MAGIC || size < LENGTHS || size > journal.size() - PREFIX) {
            return null;
        }
        byte[] body = Disk.read(journal, PREFIX, size);
        return prefix.getInt() == checksum(body) ? parse(Disk.view(body)) : null;
    }

    private static @Nullable PagedJournal parse(ByteBuffer body) {
        PagedJournal change = new PagedJournal(body.getLong(), body.getLong(), new ArrayList<>());
        while (body.remaining() >= PATCH_PREFIX) {
            long position = body.getLong();
            int length = body.getInt();
            if (position < 0 || length < 0 || length > body.remaining() / 2) {
                return null;
            }
            Patch patch = new Patch(position, new byte[length], new byte[length]);
            body.get(patch.before).get(patch.after);
            change.patches.add(patch);
        }
        return change.oldLength < 0 ? null : change;
    }

    private static int checksum(byte[] bytes) {
        CRC32 sum = new CRC32();
        sum.update(bytes);
        return (int) sum.getValue();
    }

    /**
     * Whether the file shows this change unfinished: each byte is the old one or the new one, and not all are new.
     * Anything else means that the change is complete, or that the file has since been replaced or written by another
     * program, and undoing the change would harm it.
     */
    boolean isUnfinishedIn(FileChannel file) throws IOException {
        long length = file.size();
        if (length < oldLength || length > newLength) {
            return false;
        }
        boolean finished = length == newLength;
        for (Patch patch : patches) {
            byte[] found = Disk.read(file, patch.position, Math.clamp(length - patch.position, 0, patch.after.length));
            for (int i = 0; i < found.length; i++) {
                if (found[i] != patch.before[i] && found[i] != patch.after[i]) {
                    return false;
                }
            }
            finished &= Arrays.equals(found, patch.after);
        }
        return !finished;
    }

    /** Needs no new space on the disk, and can be repeated if it is interrupted. */
    void undo(Disk disk, FileChannel file) throws IOException {
        disk.truncate(file, oldLength);
        for (Patch patch : patches) {
            if (patch.position < oldLength) {
                disk.write(file, patch.position, patch.before, patch.before.length);
            }
        }
        disk.sync(file);
    }
}
