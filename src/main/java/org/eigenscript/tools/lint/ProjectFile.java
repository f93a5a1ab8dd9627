package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.json.JsonStringLexer;
import org.eigenscript.tools.project.ProjectJson;
import org.jspecify.annotations.Nullable;

/** Reads the codes that the nearest {@code eigs.json} above a file allows for it. */
final class ProjectFile {
    private static final String NAME = "/eigs.json";

    private ProjectFile() {}

    static Set<String> allowedCodes(Host host, String path) {
        String file = host.realPath(path);
        for (int slash = file.lastIndexOf('/'); slash >= 0; slash = file.lastIndexOf('/', slash - 1)) {
            String project = file.substring(0, slash) + NAME;
            if (host.isFile(project)) {
                Object allowances = member(member(read(host, project), "lint"), "allow");
                return strings(member(allowances, file.substring(slash + 1)));
            }
        }
        return Set.of();
    }

    private static @Nullable Object read(Host host, String project) {
        try {
            return new ProjectJson(Bytes.decode(host.readFile(project))).value();
        } catch (IOException | JsonStringLexer.Malformed e) {
            host.console().err("Warning: cannot read '" + project + "' as JSON, so it allows nothing\n");
            return null;
        }
    }

    private static @Nullable Object member(@Nullable Object object, String name) {
        return object instanceof Map<?, ?> members ? members.get(name) : null;
    }

    private static Set<String> strings(@Nullable Object array) {
        Set<String> strings = new HashSet<>();
        if (array instanceof List<?> items) {
            for (Object item : items) {
                if (item instanceof String string) {
                    strings.add(string);
                }
            }
        }
        return strings;
    }
}
