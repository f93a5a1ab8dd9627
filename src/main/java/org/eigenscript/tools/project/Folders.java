package org.eigenscript.tools.project;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Whole folders. No link in one is followed. */
public final class Folders {
    private Folders() {}

    /** In the order of their names; none if the path is no folder. */
    public static List<Path> entries(Path folder) throws IOException {
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** The folder that holds an absolute path. The root is its own. */
    public static Path parent(Path path) {
        return Objects.requireNonNullElse(path.getParent(), path);
    }

    /** Deletes whatever is at a path. */
    public static void delete(Path path) throws IOException {
        for (Path entry : entries(path)) {
            delete(entry);
        }
        Files.deleteIfExists(path);
    }
}
