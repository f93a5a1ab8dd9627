package org.eigenscript.platform;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.Objects;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The files that lie beside our classes. Where those are in a jar, it is read directly: a class loader would first search the
 * JDK, and for a file that is not there it would open every jar on the class path.
 */
public final class BundledFiles {
    private static final @Nullable ZipFile JAR = openJar();

    private BundledFiles() {}

    private static @Nullable ZipFile openJar() {
        CodeSource code = BundledFiles.class.getProtectionDomain().getCodeSource();
        URL location = code == null ? null : code.getLocation();
        try {
            return location != null && location.getProtocol().equals("file")
                    ? new ZipFile(new File(location.toURI()))
                    : null;
        } catch (IOException | URISyntaxException | IllegalArgumentException noJar) {
            return null;
        }
    }

    public static boolean has(String path) {
        return JAR != null ? JAR.getEntry(path) != null : BundledFiles.class.getResource("/" + path) != null;
    }

    /** Only for a file that is there. */
    public static InputStream open(String path) throws IOException {
        return Objects.requireNonNull(
                JAR != null
                        ? JAR.getInputStream(JAR.getEntry(path))
                        : BundledFiles.class.getResourceAsStream("/" + path));
    }

    public static byte[] read(String path) throws IOException {
        try (InputStream in = open(path)) {
            return in.readAllBytes();
        }
    }
}
