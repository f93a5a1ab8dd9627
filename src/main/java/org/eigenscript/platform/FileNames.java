package org.eigenscript.platform;

import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts between byte strings and paths, byte for byte.
 *
 * <p>{@code Path.of(String)} encodes with the locale's charset, which cannot spell every name. The escapes of a file
 * URI reach the file system untouched, so names that are not ASCII travel that way.
 */
final class FileNames {
    private FileNames() {}

    /** The path that {@code name} gives, starting from the absolute {@code directory}. No file has a NUL in its name. */
    static Path resolve(Path directory, String name) {
        if (name.indexOf('\0') >= 0) {
            // Nothing can be found or made below a device, so every use of the path fails as I/O does.
            return Path.of("/dev/null/a name with a zero byte");
        }
        if (Bytes.isAscii(name)) {
            return directory.resolve(name);
        }
        String absolute = name.startsWith("/") ? name : text(directory) + "/" + name;
        StringBuilder uri = new StringBuilder("file://");
        for (int i = 0; i < absolute.length(); i++) {
            char c = absolute.charAt(i);
            if (c != '/') {
                uri.append('%').append(HexFormat.of().toHexDigits((byte) c));
            } else if (i == 0 || absolute.charAt(i - 1) != '/') {
                uri.append(c);
            }
        }
        return Path.of(URI.create(uri.toString()));
    }

    static String text(Path path) {
        String plain = path.toString();
        if (Bytes.isAscii(plain)) {
            return plain;
        }
        String escaped = Path.of("/").resolve(path).toUri().getRawPath();
        // The URI of a directory ends with a slash that its path does not have.
        int end = escaped.length() - (escaped.endsWith("/") ? 1 : 0);
        StringBuilder bytes = new StringBuilder();
        int at = path.isAbsolute() ? 0 : 1;
        while (at < end) {
            char c = escaped.charAt(at++);
            if (c == '%') {
                c = (char) HexFormat.fromHexDigits(escaped, at, at + 2);
                at += 2;
            }
            bytes.append(c);
        }
        return bytes.toString();
    }
}
