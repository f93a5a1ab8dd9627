package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.Folders;
import org.eigenscript.tools.project.Programs;

/**
 * A folder packed by {@code tar}, which a machine without Java can unpack.
 *
 * @param name that of the folder in it, which ends in a hash of its content, so that bundles share what they have in common
 */
record Archive(String name, Path file) {
    private static final int HASH_BYTES = 12;

    /** Renames the folder, and writes the archive beside it. */
    static Archive of(Host host, Path folder) throws IOException {
        String name = folder.getFileName() + "-" + hash(host, folder);
        Files.move(folder, folder.resolveSibling(name));
        ProcessBuilder tar = new ProcessBuilder("tar", "--numeric-owner", "-czf", name + ".tgz", name)
                .directory(Folders.parent(folder).toFile());
        tar.environment().keySet().removeAll(List.of("TAR_OPTIONS", "GZIP"));
        Programs.run(tar);
        return new Archive(name, folder.resolveSibling(name + ".tgz"));
    }

    private static String hash(Host host, Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Path path : paths.sorted().toList()) {
                digest.update(Bytes.encode(host.scriptText(folder.relativize(path)) + "\0"));
                if (Files.isSymbolicLink(path)) {
                    digest.update(Bytes.encode("-> " + host.scriptText(Files.readSymbolicLink(path)) + "\0"));
                } else if (Files.isRegularFile(path)) {
                    digest.update(Bytes.encode(Files.size(path) + "\0"));
                    try (InputStream in = Files.newInputStream(path)) {
                        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
                    }
                }
            }
            return HexFormat.of().formatHex(digest.digest(), 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    long size() throws IOException {
        return Files.size(file);
    }
}
