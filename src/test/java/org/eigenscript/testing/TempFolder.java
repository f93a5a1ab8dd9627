package org.eigenscript.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** A temporary folder for code that JUnit's {@code @TempDir} does not reach, such as a dynamic test. */
public final class TempFolder implements AutoCloseable {
    private final Path path;

    public TempFolder() throws IOException {
        path = Files.createTempDirectory("eigenscript").toRealPath();
    }

    public Path path() {
        return path;
    }

    /** Copies a file, or a folder with all it holds, keeping permissions. */
    public static void copy(Path from, Path to) throws IOException {
        for (Path source : tree(from)) {
            Path target = to.resolve(from.relativize(source));
            if (Files.isDirectory(source)) {
                Files.createDirectories(target);
            } else {
                Files.copy(source, target, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (Path entry : tree(path).reversed()) {
            Files.delete(entry);
        }
    }

    private static List<Path> tree(Path root) throws IOException {
        try (Stream<Path> entries = Files.walk(root)) {
            return entries.toList();
        }
    }
}
