package org.eigenscript.tools.lint;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.compiler.Library;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.Reading;
import org.eigenscript.tools.catalog.Api;
import org.eigenscript.vm.modules.BuiltinIndex;
import org.jspecify.annotations.Nullable;

/** The names that have a meaning before a program gives them one. */
final class Predefined {
    final Library library = new BuiltinIndex(new BuiltinTable());

    private final Map<String, String> modulesByFunction = new HashMap<>();
    private final Map<String, Integer> fewestArguments = new HashMap<>();

    boolean isBuiltin(String name) {
        return library.builtin(name) != Value.UNBOUND || Reading.named(name) != null || Extensions.NAMES.contains(name);
    }

    /** Whether a program may read a name that it never binds. */
    boolean isReadable(String name) {
        return isBuiltin(name) || Bindings.isLoopCounter(name);
    }

    Set<String> builtinNames() {
        Set<String> names = new LinkedHashSet<>();
        Api.builtins().forEach(builtin -> names.add(builtin.name()));
        return names;
    }

    /** How many arguments a builtin needs in the shortest of its forms; 0 for any other name. */
    int fewestArguments(String name) {
        if (fewestArguments.isEmpty()) {
            for (Api.Builtin builtin : Api.builtins()) {
                for (String form : builtin.forms()) {
                    long needed = form.contains("...")
                            ? 0
                            : Stream.of(form.split(",", -1))
                                    .filter(part -> !part.contains("?"))
                                    .count();
                    fewestArguments.merge(builtin.name(), (int) needed, Math::min);
                }
            }
        }
        return fewestArguments.getOrDefault(name, 0);
    }

    /** The first standard module, in alphabetical order, that has a public function of this name. */
    @Nullable
    String moduleOf(String function) {
        if (modulesByFunction.isEmpty()) {
            for (Api.Module module : Api.modules()) {
                module.functions().forEach(defined -> modulesByFunction.putIfAbsent(defined.name(), module.name()));
            }
        }
        return modulesByFunction.get(function);
    }
}
