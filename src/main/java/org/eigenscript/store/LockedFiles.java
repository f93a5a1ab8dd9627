package org.eigenscript.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.eigenscript.store.StoreException.Reason;

/**
 * A store's file and its journal, held against every other writer.
 *
 * <p>Both are locked. A process loses its POSIX lock on a file when it closes any descriptor of it, as a script does
 * that reads its own open store; the journal's lock then still holds. The file's lock covers its other hard links.
 */
final class LockedFiles {
    private static final String JOURNAL_SUFFIX = "-journal";
    private static final int MAX_LINKS = 40;

    final FileChannel data;
    final FileChannel journal;

    /** Whether an empty file is a store in the making. Otherwise it is one that has lost its content. */
    final boolean mayBeEmpty;

    private final Path path;
    private final Path journalPath;
    private final Object identity;

    private LockedFiles(Path path, Path journalPath, FileChannel data, boolean isNew) throws IOException {
        this.path = path;
        this.journalPath = journalPath;
        this.data = data;
        identity = identity(path);
        lock(data);
        mayBeEmpty = isNew || Files.exists(journalPath);
        journal = lockJournal();
    }

    static LockedFiles open(Path name) throws IOException {
        Path path = followLinks(name);
        boolean isNew = !Files.exists(path);
        Path parent = path.getParent();
        if (isNew
                ? parent == null || !Files.isWritable(parent) || !Files.isDirectory(parent)
                : !Files.isRegularFile(path)) {
            throw new StoreException(Reason.CANNOT_CREATE, "");
        }
        Path journalPath = journalOf(path);
        if (isNew) {
            // The journal comes first, so that a kill never leaves an empty file without one.
            FileChannel.open(journalPath, CREATE, WRITE, NOFOLLOW_LINKS).close();
        }
        FileChannel data = FileChannel.open(path, CREATE, READ, WRITE);
        try {
            return new LockedFiles(path, journalPath, data, isNew);
        } catch (IOException e) {
            data.close();
            throw e;
        }
    }

    static Path journalOf(Path path) {
        // A URI keeps the bytes of a name that the locale cannot spell.
        return Path.of(URI.create(path.toUri() + JOURNAL_SUFFIX));
    }

    /** Unlike {@code toRealPath}, this also finds a file that is yet to be made. */
    private static Path followLinks(Path name) throws IOException {
        Path path = name;
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MAX_LINKS) {
                throw new StoreException(Reason.CANNOT_CREATE, "too many symbolic links");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    private FileChannel lockJournal() throws IOException {
        try {
            return openJournal();
        } catch (StoreException inUse) {
            if (data.size() > 0) {
                throw inUse;
            }
            // The journal belongs to an earlier file of this name, which was removed while it was open.
            Files.delete(journalPath);
            return openJournal();
        }
    }

    private FileChannel openJournal() throws IOException {
        // It holds copies of records, so it is as private as they are.
        FileChannel channel = FileChannel.open(
                journalPath,
                Set.of(CREATE, READ, WRITE, NOFOLLOW_LINKS),
                PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(path)));
        try {
            lock(channel);
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static void lock(FileChannel file) throws IOException {
        try {
            if (file.tryLock() == null) {
                throw new StoreException(Reason.IN_USE, "another process has it open");
            }
        } catch (OverlappingFileLockException e) {
            throw new StoreException(Reason.IN_USE, "another VM in this process has it open");
        }
    }

    private static Object identity(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    boolean isAt(Path name) {
        try {
            return identity.equals(identity(name));
        } catch (IOException missing) {
            return false;
        }
    }

    /** @param keepJournal whether the next opening may need it */
    void close(boolean keepJournal) throws IOException {
        try (data;
                journal) {
            // If another file has taken the name, the journal of that name is that file's.
            if (!keepJournal && (isAt(path) || !Files.exists(path))) {
                Files.deleteIfExists(journalPath);
            }
        }
    }
}
