package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Moves bytes to and from files. Every change passes here, so a test can stop or fail the store at each one. */
class Disk {
    void write(FileChannel file, long position, byte[] bytes) throws IOException {
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        while (rest.hasRemaining()) {
            file.write(rest, position + rest.position());
        }
    }

    void truncate(FileChannel file, long length) throws IOException {
        file.truncate(length);
    }

    static byte[] read(FileChannel file, long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw StoreException.damaged("the file ends before byte " + (position + length));
            }
        }
        return bytes.array();
    }

    /** A view of bytes in the order that the store's integers have. */
    static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
