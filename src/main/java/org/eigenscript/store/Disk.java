package org.eigenscript.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;

/** Moves bytes to and from files. Every change passes here, so a test can stop, fail or lose each one. */
class Disk {
    /** The JDK copies a transfer through native memory of its size, which the thread then keeps. */
    private static final int LONGEST_TRANSFER = 1 << 18;

    FileChannel open(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return FileChannel.open(path, options, attributes);
    }

    void write(FileChannel file, long position, byte[] bytes, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(
                    ByteBuffer.wrap(bytes, done, Math.min(length - done, LONGEST_TRANSFER)), position + done);
        }
    }

    void truncate(FileChannel file, long length) throws IOException {
        file.truncate(length);
    }

    void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    /** Waits until a file's bytes and length would survive a power cut. */
    void sync(FileChannel file) throws IOException {
        file.force(false);
    }

    /** The same for the names in a folder. */
    void syncFolder(FileChannel folder) throws IOException {
        folder.force(true);
    }

    static byte[] read(FileChannel file, long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int count =
                    file.read(ByteBuffer.wrap(bytes, done, Math.min(length - done, LONGEST_TRANSFER)), position + done);
            if (count < 0) {
                throw StoreException.damaged("the file ends before byte " + (position + length));
            }
            done += count;
        }
        return bytes;
    }

    /** A view of bytes in the order that the store's integers have. */
    static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
