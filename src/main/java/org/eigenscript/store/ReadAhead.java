package org.eigenscript.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Reads many small runs of a file that mostly follow each other, with few calls to the system. */
final class ReadAhead {
    static final int BLOCK = 1 << 15;

    private final FileChannel file;
    private final long size;
    private byte[] block = new byte[0];
    private long start;

    ReadAhead(FileChannel file) throws IOException {
        this.file = file;
        size = file.size();
    }

    byte[] read(long position, int length) throws IOException {
        if (length >= BLOCK) {
            return Disk.read(file, position, length);
        }
        if (position < start || position + length > start + block.length) {
            block = Disk.read(file, position, Math.clamp(size - position, length, BLOCK));
            start = position;
        }
        int from = (int) (position - start);
        return Arrays.copyOfRange(block, from, from + length);
    }
}
