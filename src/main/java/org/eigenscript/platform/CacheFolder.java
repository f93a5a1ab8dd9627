package org.eigenscript.platform;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A folder of files that can be made again, so no failure here is an error. What it holds will be run, so it is used only if it
 * is the user's own and closed to everyone else. A file appears whole or not at all, and ends in a checksum.
 *
 * <p>Files lie in sixteen subfolders, each with its share of the room, so that making room means listing only a few.
 */
public final class CacheFolder {
    public static final long DEFAULT_BYTES = 128 << 20;

    private static final int SUBFOLDERS = 16;
    private static final int GROUP_AND_OTHERS = 077;

    /** Marks a folder that is meant for everyone, such as /tmp. */
    private static final int STICKY = 01000;

    private static final String FACTS = "unix:uid,mode";

    private enum State {
        UNKNOWN,
        MISSING,
        PRIVATE,
        UNUSABLE
    }

    private final File root;
    private final long user;
    private final long share;
    private State state = State.UNKNOWN;

    /** @param user the number of the user that this process runs as */
    public CacheFolder(String path, long user, long maxBytes) {
        root = new File(path);
        this.user = user;
        share = maxBytes / SUBFOLDERS;
    }

    public static long checksum(byte[] bytes) {
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, bytes.length);
        return sum.getValue();
    }

    private State state() {
        if (state == State.UNKNOWN) {
            state = inspect();
        }
        return state;
    }

    private State inspect() {
        try {
            Map<String, Object> facts = Files.readAttributes(root.toPath(), FACTS);
            return isOwn(facts) && !hasMode(facts, GROUP_AND_OTHERS) ? State.PRIVATE : State.UNUSABLE;
        } catch (NoSuchFileException absent) {
            return State.MISSING;
        } catch (IOException | UnsupportedOperationException | InvalidPathException unreadable) {
            return State.UNUSABLE;
        }
    }

    private boolean isOwn(Map<String, Object> facts) {
        return facts.get("uid") instanceof Integer owner && Integer.toUnsignedLong(owner) == user;
    }

    private static boolean hasMode(Map<String, Object> facts, int anyOf) {
        return facts.get("mode") instanceof Integer mode && (mode & anyOf) != 0;
    }

    /** Makes nothing inside a folder of another user's, as {@code sudo} with the caller's home would. */
    private State create() {
        try {
            Path existing = root.toPath();
            while (existing.getParent() != null && !Files.exists(existing)) {
                existing = existing.getParent();
            }
            Map<String, Object> facts = Files.readAttributes(existing, FACTS);
            if (!isOwn(facts) && !hasMode(facts, STICKY)) {
                return State.UNUSABLE;
            }
            Files.createDirectories(
                    root.toPath(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            return inspect();
        } catch (IOException refused) {
            return State.UNUSABLE;
        }
    }

    private File fileOf(String name) {
        return new File(new File(root, Integer.toHexString(name.hashCode() & (SUBFOLDERS - 1))), name);
    }

    /** Null if the file is missing or damaged. */
    public byte @Nullable [] read(String name) {
        File file = fileOf(name);
        long length = state() == State.PRIVATE ? file.length() - Long.BYTES : -1;
        if (length < 0 || length > share) {
            return null;
        }
        byte[] content = new byte[(int) length];
        byte[] sum = new byte[Long.BYTES];
        try (InputStream in = new FileInputStream(file)) {
            return in.readNBytes(content, 0, content.length) == content.length
                            && in.readNBytes(sum, 0, sum.length) == sum.length
                            && Arrays.equals(sum, seal(content))
                    ? content
                    : null;
        } catch (IOException gone) {
            return null;
        }
    }

    /** The length is there because the checksum of nothing is zero, which is what a crash may leave in a file. */
    private static byte[] seal(byte[] content) {
        return ByteBuffer.allocate(Long.BYTES)
                .putInt(~content.length)
                .putInt((int) checksum(content))
                .array();
    }

    public void write(String name, byte[] content) {
        if (state() == State.MISSING) {
            state = create();
        }
        File file = fileOf(name);
        File folder = file.getParentFile();
        if (state != State.PRIVATE || content.length + Long.BYTES > share || !(folder.mkdir() || folder.exists())) {
            return;
        }
        makeRoom(folder, share - content.length - Long.BYTES);
        File draft = new File(folder, name + "." + Long.toHexString(System.nanoTime()));
        try {
            try (OutputStream out = new FileOutputStream(draft)) {
                out.write(content);
                out.write(seal(content));
            }
            if (!draft.renameTo(file)) {
                draft.delete();
            }
        } catch (IOException full) {
            draft.delete();
        }
    }

    /** Deletes the oldest files until the rest fit. */
    private static void makeRoom(File folder, long allowed) {
        File[] files = folder.listFiles();
        long total = 0;
        for (int i = 0; files != null && i < files.length; i++) {
            total += files[i].length();
        }
        if (files == null || total <= allowed) {
            return;
        }
        TreeMap<Long, File> byAge = new TreeMap<>();
        for (int i = 0; i < files.length; i++) {
            byAge.put(files[i].lastModified() * files.length + i, files[i]);
        }
        for (File oldest : byAge.values()) {
            if (total > allowed) {
                total -= oldest.length();
                oldest.delete();
            }
        }
    }
}
