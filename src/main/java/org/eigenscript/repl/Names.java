package org.eigenscript.repl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.vm.hosting.Session;
import org.jspecify.annotations.Nullable;

/**
 * What the names at the prompt stand for. It only reads the heap and runs no script code, so looking changes nothing.
 * A path is a variable's name, followed by any number of fields: {@code config.server.port}.
 */
final class Names {
    static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    /** A dict with more entries than this is a table of data, and the rest of its keys are not offered. */
    private static final int MAX_FIELDS = 10_000;

    /** How to call something, as in {@code append of [target, item]}, and what it does. */
    record Usage(String call, String doc) {}

    private final Session session;
    private final Map<String, Api.Builtin> builtins = new TreeMap<>();
    private final Map<Source, Definitions> definitions = new WeakHashMap<>();

    Names(Session session) {
        this.session = session;
    }

    Map<String, Api.Builtin> builtins() {
        if (builtins.isEmpty()) {
            Api.builtins().forEach(builtin -> builtins.put(builtin.name(), builtin));
        }
        return builtins;
    }

    boolean isBuiltin(String name) {
        return builtins().containsKey(name);
    }

    /** The cells of the user's own globals; borrowed. */
    Map<String, Long> variables() {
        Map<String, Long> variables = session.variables();
        variables.keySet().removeIf(name -> name.startsWith("__loop_"));
        return variables;
    }

    /** Borrowed, or {@link Value#UNBOUND}. */
    long valueOf(String path) {
        String[] steps = path.split("\\.", -1);
        Long cell = session.variables().get(steps[0]);
        long value = cell == null ? Value.UNBOUND : Cells.value(cell);
        for (int i = 1; i < steps.length; i++) {
            value = fields(value).getOrDefault(steps[i], Value.UNBOUND);
        }
        return value;
    }

    /** The entries that a dot can reach, borrowed. Anything but a dict has none. */
    static Map<String, Long> fields(long value) {
        Map<String, Long> fields = new LinkedHashMap<>();
        int end = Value.isDict(value) ? Math.min(Dicts.end(value), MAX_FIELDS) : 0;
        for (int position = 0; position < end; position++) {
            long key = Dicts.keyAt(value, position);
            if (key != Value.UNBOUND && IDENTIFIER.matcher(Strings.text(key)).matches()) {
                fields.put(Strings.text(key), Dicts.valueAt(value, position));
            }
        }
        return fields;
    }

    /** Null unless the path leads to something that can be called. A bundled module need not be imported yet. */
    @Nullable
    Usage usage(String path) {
        long value = valueOf(path);
        if (value != Value.UNBOUND) {
            return usage(path, value);
        }
        int dot = path.indexOf('.');
        if (dot < 0) {
            return builtinUsage(path, path);
        }
        Api.Module module = Api.module(path.substring(0, dot));
        Api.Function function = module == null ? null : find(module.functions(), path.substring(dot + 1));
        return function == null ? null : functionUsage(path, function.parameters(), function.doc());
    }

    /** The usage of a value under a name of the caller's choice, or null if it cannot be called. */
    @Nullable
    Usage usage(String name, long value) {
        if (Value.isBuiltin(value)) {
            return builtinUsage(name, session.thread().vm().builtins.name(Value.builtinId(value)));
        }
        if (!Value.isFunction(value)) {
            return null;
        }
        Chunk chunk = Chunk.ofFunction(session.thread().heap().space(), value);
        Source source = Objects.requireNonNullElse(chunk.source, Source.of("", ""));
        Definitions known = definitions.computeIfAbsent(source, Definitions::new);
        return functionUsage(name, known.parameters(chunk.signature), known.doc(chunk.signature.name()));
    }

    private @Nullable Usage builtinUsage(String name, String declaredName) {
        Api.Builtin builtin = builtins().get(declaredName);
        return builtin == null
                ? null
                : new Usage(new Api.Builtin(name, builtin.topic(), builtin.arguments(), "").call(), builtin.doc());
    }

    private static Usage functionUsage(String name, List<String> parameters, String doc) {
        return new Usage(new Api.Function(name, parameters, doc).call(), doc);
    }

    static Api.@Nullable Function find(List<Api.Function> functions, String name) {
        return functions.reversed().stream()
                .filter(function -> function.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
