package org.eigenscript.tools.bundle;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.eigenscript.platform.BundledFiles;
import org.eigenscript.platform.Bytes;

/** Writes a bundle: the shell script {@code header.sh}, the runtime's archive, the program's, and a last line. */
final class BundleFile {
    private static final String HEADER = "org/eigenscript/tools/bundle/header.sh";
    private static final String FIRST_LINES = "#!/bin/sh\n# An EigenScript bundle.\n";

    private BundleFile() {}

    static boolean isBundle(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return Bytes.decode(in.readNBytes(FIRST_LINES.length())).equals(FIRST_LINES);
        }
    }

    /** @param script its path within the program's archive */
    static void write(Path path, Archive runtime, Archive program, String script) throws IOException {
        String template = Bytes.decode(BundledFiles.read(HEADER));
        // The header states its own length.
        String header = "";
        for (int length = -1; length != header.length(); ) {
            length = header.length();
            header = FIRST_LINES
                    + "_runtime=" + runtime.name() + " _runtime_bytes=" + runtime.size() + "\n"
                    + "_program=" + program.name() + " _program_bytes=" + program.size() + "\n"
                    + "_header_bytes=" + length + " _script='" + script.replace("'", "'\\''") + "'\n"
                    + template;
        }
        // The umask applies to these.
        Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxrwxrwx")));
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.WRITE)) {
            out.write(Bytes.encode(header));
            Files.copy(runtime.file(), out);
            Files.copy(program.file(), out);
            out.write(Bytes.encode("end of " + program.name() + "\n"));
        }
    }
}
