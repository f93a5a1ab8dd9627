package org.eigenscript.tools.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonStringLexer;
import org.eigenscript.tools.project.ProjectJson;
import org.eigenscript.tools.project.ToolFailure;

/** Reads and writes {@code eigs.lock.json}. */
final class Lockfile {
    static final String FILE = "eigs.lock.json";

    private Lockfile() {}

    /** By the packages' names. */
    static Map<String, Pin> in(Path project) throws IOException {
        Map<String, Pin> pins = new LinkedHashMap<>();
        Path file = project.resolve(FILE);
        if (!Files.exists(file)) {
            return pins;
        }
        try {
            Object value = new ProjectJson(Bytes.decode(Files.readAllBytes(file))).value();
            for (Map.Entry<?, ?> entry : Manifest.object(value, "the text").entrySet()) {
                pins.put((String) entry.getKey(), Pin.of(entry));
            }
            return pins;
        } catch (JsonStringLexer.Malformed | ToolFailure e) {
            throw new ToolFailure(FILE + ": " + e.getMessage());
        }
    }

    /** A line for each package, in order, so that two people's changes merge. */
    static String text(Collection<Pin> pins) {
        return pins.stream()
                .sorted(Comparator.comparing(pin -> pin.dependency().name()))
                .map(pin -> "\n  " + Dependency.quote(pin.dependency().name()) + ": " + pin.json())
                .collect(Collectors.joining(",", "{", "\n}\n"));
    }
}
