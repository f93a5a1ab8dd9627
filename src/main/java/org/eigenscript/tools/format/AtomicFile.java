package org.eigenscript.tools.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Replaces the content of a file in one step, so that a crash or a full disk leaves the old content whole. */
public final class AtomicFile {
    private AtomicFile() {}

    /** Follows links, and keeps the file's permissions and, where this user may, its owner and group. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path target = file.toRealPath();
        // A rename asks only for the folder's permission, so it would replace a read-only file or a device.
        if (!Files.isRegularFile(target) || !Files.isWritable(target)) {
            throw new AccessDeniedException(target.toString());
        }
        Path draft = Files.createTempFile(target.resolveSibling("."), ".eigs-fmt", ".tmp");
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                ByteBuffer bytes = ByteBuffer.wrap(content);
                while (bytes.hasRemaining()) {
                    channel.write(bytes);
                }
                channel.force(true);
            }
            copyAttributes(target, draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void copyAttributes(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes original = Files.readAttributes(from, PosixFileAttributes.class);
        view.setPermissions(original.permissions());
        try {
            view.setGroup(original.group());
            view.setOwner(original.owner());
        } catch (FileSystemException notPermitted) {
            // Only the superuser can give a file away; anyone else becomes its owner, as with an editor.
        }
    }
}
