package org.eigenscript.repl;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/**
 * The entries of earlier sessions, in a file that only its owner can read. It holds one line of text for each line of an
 * entry, and a backslash ends every line but an entry's last. Each entry is appended as it is made, so sessions that
 * overlap or are killed lose nothing.
 */
final class HistoryFile {
    static final int MAX_ENTRIES = 1000;

    private static final Set<PosixFilePermission> PRIVATE = Set.copyOf(PosixFilePermissions.fromString("rw-------"));

    private final Host host;

    /** Null when there is no file, or once it has failed. */
    private @Nullable Path path;

    HistoryFile(Host host) {
        this.host = host;
        String named = host.env("EIGS_HISTORY");
        String home = host.env("HOME");
        String name = named != null ? named : home == null || home.isEmpty() ? "" : home + "/.eigenscript_history";
        path = name.isEmpty() ? null : host.resolve(name);
    }

    /** Oldest first. A file that has grown to twice the limit is cut back. */
    List<String> load() {
        if (path == null || !Files.isRegularFile(path)) {
            return List.of();
        }
        try {
            List<String> all = parse(Bytes.decode(Files.readAllBytes(path)));
            List<String> kept = all.subList(Math.max(0, all.size() - MAX_ENTRIES), all.size());
            if (all.size() >= 2 * MAX_ENTRIES) {
                replace(path.toRealPath(), kept);
            }
            return kept;
        } catch (IOException e) {
            giveUp(path);
            return List.of();
        }
    }

    private static List<String> parse(String text) {
        List<String> entries = new ArrayList<>();
        for (String record : text.split("(?<!\\\\)\n", -1)) {
            if (!record.isBlank()) {
                entries.add(record.replace("\\\n", "\n"));
            }
        }
        return entries;
    }

    private static String record(String entry) {
        return entry.replace("\n", "\\\n") + (entry.endsWith("\\") ? " \n" : "\n");
    }

    private static void replace(Path file, List<String> entries) throws IOException {
        Path fresh =
                Files.createTempFile(file.getParent(), ".history", "", PosixFilePermissions.asFileAttribute(PRIVATE));
        try {
            Files.write(
                    fresh,
                    Bytes.encode(entries.stream().map(HistoryFile::record).collect(Collectors.joining())));
            Files.move(fresh, file, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(fresh);
        }
    }

    void add(String entry) {
        if (path == null || (Files.exists(path) && !Files.isRegularFile(path))) {
            return;
        }
        try (SeekableByteChannel file =
                Files.newByteChannel(path, Set.of(CREATE, APPEND), PosixFilePermissions.asFileAttribute(PRIVATE))) {
            Files.setPosixFilePermissions(path, PRIVATE);
            file.write(ByteBuffer.wrap(Bytes.encode(record(entry))));
        } catch (IOException e) {
            giveUp(path);
        }
    }

    private void giveUp(Path file) {
        host.console().err("Warning: cannot keep the history in '" + host.scriptText(file) + "'\n");
        path = null;
    }
}
