package org.eigenscript.tools.index;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.SourceFiles;

/** Finds the scripts in some folders. It follows no link to a folder, which may lead anywhere, and passes over what it cannot read. */
final class ScriptSearch {
    private static final String SUFFIX = ".eigs";

    /** An editor may have been opened on a whole home or disk. */
    private static final int MOST_ENTRIES = 200_000;

    /** Their canonical names. */
    final Set<String> found = new TreeSet<>();

    private final Host host;
    private final Set<Path> walked = new HashSet<>();
    private int entries;

    ScriptSearch(Host host) {
        this.host = host;
    }

    /** @throws IOException with a message for the user, if there is too much to search */
    void add(String folder, boolean withSubfolders) throws IOException {
        Path root = host.resolve(folder + "/");
        Files.walkFileTree(root, Set.of(), withSubfolders ? Integer.MAX_VALUE : 1, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
                    throws IOException {
                count();
                boolean isWanted =
                        directory.equals(root) || SourceFiles.isSearched(String.valueOf(directory.getFileName()));
                return isWanted && !walked.contains(directory) && (!withSubfolders || walked.add(directory))
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                count();
                if (file.toString().endsWith(SUFFIX) && Files.isRegularFile(file)) {
                    String path = host.scriptText(file);
                    found.add(attributes.isSymbolicLink() ? host.realPath(path) : path);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private void count() throws IOException {
        if (++entries > MOST_ENTRIES) {
            throw new IOException(
                    "the editor's folders hold more than " + MOST_ENTRIES + " files; open the project's own folder");
        }
    }
}
