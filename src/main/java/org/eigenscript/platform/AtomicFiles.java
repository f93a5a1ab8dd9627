package org.eigenscript.platform;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** Replaces a file by writing another beside it, and renaming that once it is on the disk. */
final class AtomicFiles {
    private AtomicFiles() {}

    static void replace(Path path, byte[] content) throws IOException {
        // A link that leads nowhere fails here, and so is not replaced by a file.
        boolean exists = Files.exists(path) || Files.isSymbolicLink(path);
        Path target = exists ? path.toRealPath() : path;
        if (exists && !Files.isRegularFile(target)) {
            throw new IOException("Not a regular file");
        }
        if (exists && !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path draft = target.resolveSibling(
                ".eigen_" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            try (file) {
                if (exists) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                for (ByteBuffer rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                    file.write(rest);
                }
                file.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
