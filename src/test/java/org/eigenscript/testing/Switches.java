package org.eigenscript.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;

/** The environment variables that the source names. */
public final class Switches {
    private static final Pattern NAME = Pattern.compile("\"(EIGS_[A-Z_]+)\"");

    private Switches() {}

    /** A name that ends in an underscore is the prefix of a family. */
    public static Set<String> inSource() throws IOException {
        Set<String> switches = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src", "main"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                NAME.matcher(Bytes.decode(Files.readAllBytes(file)))
                        .results()
                        .forEach(match -> switches.add(match.group(1)));
            }
        }
        return switches;
    }
}
