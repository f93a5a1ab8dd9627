package org.eigenscript.tools.packages;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.Folders;

/**
 * The hash that git would give a folder's files. Asking git would mean trusting the folder's own index, settings and list of
 * ignored files, each of which can hide an edit.
 */
final class TreeHash {
    private TreeHash() {}

    static String of(Host host, Checkout checkout) throws IOException {
        return HexFormat.of().formatHex(hash("tree", listing(host, checkout, checkout.folder.toRealPath(), "")));
    }

    /** A tree object: each entry's mode, name and hash, with a folder sorted as if its name ended in a slash. */
    private static String listing(Host host, Checkout checkout, Path folder, String prefix) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        for (Path path : Folders.entries(folder)) {
            String name = host.scriptText(path.getFileName());
            PosixFileAttributes file = Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
            if (prefix.isEmpty() && name.equals(Checkout.REPOSITORY)) {
                continue;
            }
            if (file.isSymbolicLink()) {
                entries.put(name, entry("120000", name, hash("blob", host.scriptText(Files.readSymbolicLink(path)))));
            } else if (file.isRegularFile()) {
                boolean runs = file.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
                entries.put(name, entry(runs ? "100755" : "100644", name, blob(path, file.size())));
            } else if (file.isDirectory()) {
                String inside = listing(host, checkout, path, prefix + name + "/");
                if (!inside.isEmpty()) {
                    entries.put(name + "/", entry("40000", name, hash("tree", inside)));
                    continue;
                }
                // Git has no empty folders, but checks a submodule out as one.
                String submodule = checkout.lookUp("HEAD:" + prefix + name);
                if (submodule != null) {
                    entries.put(name, entry("160000", name, HexFormat.of().parseHex(submodule)));
                }
            }
        }
        return String.join("", entries.values());
    }

    private static String entry(String mode, String name, byte[] hash) {
        return mode + " " + name + "\0" + Bytes.decode(hash);
    }

    private static byte[] blob(Path path, long size) throws IOException {
        MessageDigest digest = start("blob", size);
        try (InputStream in = Files.newInputStream(path)) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
        return digest.digest();
    }

    private static byte[] hash(String type, String content) {
        return start(type, content.length()).digest(Bytes.encode(content));
    }

    private static MessageDigest start(String type, long size) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(Bytes.encode(type + " " + size + "\0"));
            return digest;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
