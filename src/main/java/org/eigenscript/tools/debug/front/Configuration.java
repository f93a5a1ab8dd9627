package org.eigenscript.tools.debug.front;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.tools.debug.Target.Refusal;

/** The arguments of an editor's launch request, checked, and with text in byte strings. */
record Configuration(Map<String, Object> fields) {
    /** Empty if it is not given. */
    String text(String name) {
        return switch (fields.get(name)) {
            case null -> "";
            case String text -> Bytes.fromPlatform(text);
            default -> throw new Refusal("'" + name + "' must be a string");
        };
    }

    boolean flag(String name, boolean otherwise) {
        return switch (fields.get(name)) {
            case null -> otherwise;
            case Boolean flag -> flag;
            default -> throw new Refusal("'" + name + "' must be true or false");
        };
    }

    List<String> arguments() {
        if (Objects.requireNonNullElse(fields.get("args"), List.of()) instanceof List<?> words
                && words.stream().allMatch(String.class::isInstance)) {
            return words.stream().map(word -> Bytes.fromPlatform((String) word)).toList();
        }
        throw new Refusal("'args' must be a list of strings");
    }

    /** The world as the program sees it: its folder, its variables, its input, and output that goes to the editor. */
    Host host(Host adapter, OutputStream out, OutputStream err) {
        Map<String, String> environment =
                new HashMap<>(adapter instanceof SystemHost system ? system.environment() : Map.of());
        if (!(Objects.requireNonNullElse(fields.get("env"), Map.of()) instanceof Map<?, ?> added)
                || !added.values().stream().allMatch(value -> value == null || value instanceof String)) {
            throw new Refusal("'env' must be an object of strings");
        }
        added.forEach((name, value) -> environment.compute(
                Bytes.fromPlatform((String) name),
                (_, _) -> value instanceof String text ? Bytes.fromPlatform(text) : null));

        String folder = text("cwd").isEmpty() ? adapter.workingDirectory() : text("cwd");
        if (!adapter.isDirectory(folder)) {
            throw new Refusal("there is no folder '" + folder + "'");
        }
        return StandardPaths.around(new SystemHost(
                environment, adapter.resolve(folder), new Console(input(adapter, folder), out, err, true)));
    }

    private InputStream input(Host adapter, String folder) {
        String file = text("stdin");
        try {
            return file.isEmpty()
                    ? InputStream.nullInputStream()
                    : adapter.openInput(file.startsWith("/") ? file : folder + "/" + file);
        } catch (IOException e) {
            throw new Refusal("cannot read file '" + file + "'");
        }
    }
}
