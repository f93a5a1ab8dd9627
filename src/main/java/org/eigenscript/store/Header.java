package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32C;

/**
 * The start of a file of format 2.
 *
 * <p>Its <em>mark</em> is a length of the file that is known to have reached the disk. A bad entry before the mark is damage,
 * and one after it is a write that was cut short. There are two copies, written in turn, so that one is always whole.
 */
final class Header {
    /** "EIGS". */
    static final int MAGIC = 0x5347_4945;

    private static final int VERSION = 2;

    /** A number with its checksum. */
    private static final int FIELD = Long.BYTES + Integer.BYTES;

    private static final int SALT = 2 * Integer.BYTES;
    private static final int MARKS = SALT + FIELD;
    static final int SIZE = MARKS + 2 * FIELD;

    /** Part of each entry's checksum, so that what an earlier file left on the disk never passes for an entry. */
    final long salt;

    private long mark;
    private int olderCopy;

    private Header(long salt, long mark, int olderCopy) {
        this.salt = salt;
        this.mark = mark;
        this.olderCopy = olderCopy;
    }

    static Header create(Disk disk, FileChannel file) throws IOException {
        Header header = new Header(ThreadLocalRandom.current().nextLong(), SIZE, 0);
        byte[] bytes = new byte[SIZE];
        ByteBuffer out = Disk.view(bytes).putInt(MAGIC).putInt(VERSION);
        out.put(field(header.salt)).put(field(SIZE)).put(field(SIZE));
        disk.write(file, 0, bytes, SIZE);
        return header;
    }

    static boolean starts(FileChannel file) throws IOException {
        if (file.size() < SIZE) {
            return false;
        }
        ByteBuffer start = Disk.view(Disk.read(file, 0, SALT));
        return start.getInt() == MAGIC && start.getInt() == VERSION;
    }

    static Header read(FileChannel file) throws IOException {
        ByteBuffer in = Disk.view(Disk.read(file, 0, SIZE));
        long first = isWhole(in, MARKS) ? in.getLong(MARKS) : 0;
        long second = isWhole(in, MARKS + FIELD) ? in.getLong(MARKS + FIELD) : 0;
        if (!isWhole(in, SALT) || Math.max(first, second) < SIZE) {
            throw StoreException.damaged("the header fails its checksum");
        }
        return new Header(in.getLong(SALT), Math.max(first, second), first <= second ? 0 : 1);
    }

    long mark() {
        return mark;
    }

    void raiseMark(Disk disk, FileChannel file, long length) throws IOException {
        if (length > mark) {
            disk.write(file, MARKS + (long) olderCopy * FIELD, field(length), FIELD);
            mark = length;
            olderCopy = 1 - olderCopy;
        }
    }

    private static byte[] field(long number) {
        byte[] bytes = new byte[FIELD];
        ByteBuffer field = Disk.view(bytes).putLong(number);
        field.putInt(checksum(field, 0));
        return bytes;
    }

    private static boolean isWhole(ByteBuffer in, int field) {
        return in.getInt(field + Long.BYTES) == checksum(in, field);
    }

    private static int checksum(ByteBuffer bytes, int field) {
        CRC32C sum = new CRC32C();
        sum.update(bytes.slice(field, Long.BYTES));
        return (int) sum.getValue();
    }
}
