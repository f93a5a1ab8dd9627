package org.eigenscript.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import org.eigenscript.platform.Bytes;
import org.eigenscript.store.StoreException.Reason;

/**
 * A store's file and its journal, held against every other process. Only format 1 has anything in the journal.
 *
 * <p>Both are locked. A process loses its POSIX lock on a file when it closes any descriptor of it, as a script does
 * that reads its own open store; the journal's lock then still holds. The file's lock covers its other hard links.
 */
final class LockedFiles {
    private static final String JOURNAL_SUFFIX = "-journal";
    private static final String DRAFT_SUFFIX = JOURNAL_SUFFIX + "-new";
    private static final int MAX_LINKS = 40;

    /** Fills the file that is to take the place of the store's. */
    interface Filler<T> {
        T fill(FileChannel draft) throws IOException;
    }

    final Disk disk;
    final FileChannel journal;

    /** Whether an empty file is a store in the making. Otherwise it is one that has lost its content. */
    final boolean mayBeEmpty;

    private final Path path;
    private final Path journalPath;
    private FileChannel data;
    private Object identity;

    /** Whether the file's name would survive a power cut. Whoever made or renamed the file may not have seen to that. */
    volatile boolean isNameSynced;

    private LockedFiles(Disk disk, Path path, FileChannel data, Object identity, boolean isNew) throws IOException {
        this.disk = disk;
        this.path = path;
        this.data = data;
        this.identity = identity;
        journalPath = journalOf(path);
        lock(data);
        if (!identity.equals(identity(path))) {
            // Its holder has put a new file in its place, and let go of this one.
            throw inUse();
        }
        mayBeEmpty = isNew || Files.exists(journalPath);
        journal = lockJournal();
    }

    static LockedFiles open(Path name, Disk disk) throws IOException {
        Path path = followLinks(name).toAbsolutePath();
        boolean isNew = !Files.exists(path);
        Path parent = path.getParent();
        if (isNew
                ? parent == null || !Files.isWritable(parent) || !Files.isDirectory(parent)
                : !Files.isRegularFile(path)) {
            throw new StoreException(Reason.CANNOT_CREATE, "");
        }
        if (isNew) {
            // The journal comes first, so that a crash never leaves an empty file without one.
            if (!Files.exists(journalOf(path), NOFOLLOW_LINKS)) {
                disk.open(journalOf(path), Set.of(CREATE, WRITE, NOFOLLOW_LINKS))
                        .close();
            }
            syncFolder(disk, path);
            disk.open(path, Set.of(CREATE, WRITE)).close();
        }
        Object identity = identity(path);
        FileChannel data = disk.open(path, Set.of(READ, WRITE));
        try {
            return new LockedFiles(disk, path, data, identity, isNew);
        } catch (IOException e) {
            data.close();
            throw e;
        }
    }

    FileChannel data() {
        return data;
    }

    static Path journalOf(Path path) {
        return beside(path, JOURNAL_SUFFIX);
    }

    private static Path beside(Path path, String suffix) {
        // A URI keeps the bytes of a name that the locale cannot spell.
        return Path.of(URI.create(path.toUri() + suffix));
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
            disk.delete(journalPath);
            return openJournal();
        }
    }

    private FileChannel openJournal() throws IOException {
        return openLocked(journalPath, CREATE);
    }

    /** A file that it makes is no less private than the store's. */
    private FileChannel openLocked(Path name, OpenOption creation) throws IOException {
        FileChannel channel = disk.open(
                name,
                Set.of(creation, READ, WRITE, NOFOLLOW_LINKS),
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
                throw inUse();
            }
        } catch (OverlappingFileLockException e) {
            throw new StoreException(Reason.IN_USE, "another part of this process has it open");
        }
    }

    private static StoreException inUse() {
        return new StoreException(Reason.IN_USE, "another process has it open");
    }

    private static Object identity(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }

    synchronized boolean isAt(Path name) {
        try {
            return identity.equals(identity(name));
        } catch (IOException missing) {
            return false;
        }
    }

    /** What tells this file, as it is now, from any other and from itself after a change. */
    List<Object> stamp() throws IOException {
        long size = data.size();
        String start = Bytes.decode(Disk.read(data, 0, (int) Math.min(size, Header.SIZE)));
        return List.of(identity, size, Files.getLastModifiedTime(path), start);
    }

    void syncName() throws IOException {
        if (!isNameSynced) {
            syncFolder(disk, path);
            isNameSynced = true;
        }
    }

    private static void syncFolder(Disk disk, Path file) throws IOException {
        try (FileChannel folder = FileChannel.open(file.resolveSibling("."), READ)) {
            disk.syncFolder(folder);
        } catch (NoSuchFileException moved) {
            // Whoever moved or removed the folder has taken the name out of our hands.
        }
    }

    /** Puts a new file in the place of the store's, once the disk has all of it. A failure changes nothing. */
    <T> T replace(Filler<T> filler) throws IOException {
        requireInPlace();
        Path name = removeDraft();
        FileChannel spare = openLocked(name, CREATE_NEW);
        try {
            copyAccess(name);
            T result = filler.fill(spare);
            disk.sync(spare);
            Object newIdentity = identity(name);
            synchronized (this) {
                requireInPlace();
                disk.rename(name, path);
                identity = newIdentity;
            }
            isNameSynced = false;
            FileChannel old = data;
            data = spare;
            spare = old;
            return result;
        } finally {
            try {
                spare.close();
                removeDraft();
            } catch (IOException forTheNextOpening) {
                // Neither file matters any more, and the caller must learn how the replacement went.
            }
        }
    }

    private void requireInPlace() throws IOException {
        if (!isAt(path)) {
            throw new IOException("the file was moved or removed while it was open");
        }
    }

    /** Removes what a replacement that was cut short has left, and returns its name. */
    Path removeDraft() throws IOException {
        Path name = beside(path, DRAFT_SUFFIX);
        disk.delete(name);
        return name;
    }

    private void copyAccess(Path draft) throws IOException {
        PosixFileAttributes old = Files.readAttributes(path, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (!view.readAttributes().permissions().equals(old.permissions())) {
            view.setPermissions(old.permissions());
        }
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Only root may give a file away.
        }
    }

    /** @param keepJournal whether the next opening may need it */
    void close(boolean keepJournal) throws IOException {
        try (FileChannel _ = data;
                journal) {
            // If another file has taken the name, the journal of that name is that file's.
            if (!keepJournal && (isAt(path) || !Files.exists(path))) {
                disk.delete(journalPath);
            }
        }
    }
}
