package org.eigenscript.tools.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.json.JsonStringLexer;
import org.eigenscript.tools.project.ProjectJson;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.ModuleFinder;

/** The {@code eigs.json} of a project or a package. */
final class Manifest {
    static final String FILE = ModuleFinder.PROJECT_FILE;
    private static final String DEPS = "deps";

    /** Other package managers have these. To pass over one would install the default branch in its place. */
    private static final List<String> OTHER_WORDS_FOR_TAG = List.of("branch", "commit", "ref", "rev", "version");

    final List<Dependency> dependencies = new ArrayList<>();
    private final ProjectJson json;

    private Manifest(ProjectJson json) throws ToolFailure {
        this.json = json;
        for (Map.Entry<?, ?> entry : deps().entrySet()) {
            Dependency dependency = Dependency.of(entry);
            for (String key : OTHER_WORDS_FOR_TAG) {
                if (dependency.tag() == null
                        && object(entry.getValue(), dependency.name()).containsKey(key)) {
                    throw new ToolFailure("the \"" + key + "\" of " + dependency.name() + " goes under \"tag\"");
                }
            }
            dependencies.add(dependency);
        }
        if (dependencies.isEmpty() && root().get("dependencies") instanceof Map<?, ?> others && !others.isEmpty()) {
            throw new ToolFailure("the \"dependencies\" go under \"" + DEPS + "\"");
        }
    }

    static String newText(String name) {
        return "{\n  \"name\": " + Dependency.quote(name) + ",\n  \"version\": \"0.1.0\",\n  \"deps\": {}\n}\n";
    }

    /** A folder without one gets a new one, with that name. Errors begin with the label. */
    static Manifest in(Path folder, String name, String label) throws IOException {
        Path file = folder.resolve(FILE);
        String text = Files.isRegularFile(file) ? Bytes.decode(Files.readAllBytes(file)) : newText(name);
        try {
            return new Manifest(new ProjectJson(text));
        } catch (JsonStringLexer.Malformed | ToolFailure e) {
            throw new ToolFailure(label + ": " + e.getMessage());
        }
    }

    static Map<?, ?> object(Object value, String what) throws ToolFailure {
        if (value instanceof Map<?, ?> object) {
            return object;
        }
        throw new ToolFailure(what + " must be an object, in braces");
    }

    private Map<?, ?> root() throws ToolFailure {
        return object(json.value(), "the text");
    }

    private Map<?, ?> deps() throws ToolFailure {
        Object deps = root().get(DEPS);
        return deps == null ? Map.of() : object(deps, "\"" + DEPS + "\"");
    }

    String text() {
        return json.text();
    }

    Manifest with(Dependency dependency) throws ToolFailure {
        return root().containsKey(DEPS)
                ? new Manifest(json.with(deps(), 1, dependency.name(), "{" + dependency.fields() + "}"))
                : new Manifest(json.with(root(), 0, DEPS, "{}")).with(dependency);
    }

    Manifest without(String name) throws ToolFailure {
        return deps().containsKey(name) ? new Manifest(json.without(deps(), name)).without(name) : this;
    }
}
