package org.eigenscript.tools.index;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a name means across a program: variables that share one fate, and the keys by which other files reach them. */
public final class Symbol {
    public final String name;

    final List<Variable> variables = new ArrayList<>(1);
    final List<Occurrence> keys = new ArrayList<>(0);

    private @Nullable Occurrence definition;
    private boolean hasSoughtDefinition;

    Symbol(Variable variable) {
        name = variable.name;
        variables.add(variable);
    }

    public List<Occurrence> occurrences() {
        List<Occurrence> all = new ArrayList<>();
        variables.forEach(variable -> all.addAll(variable.occurrences));
        all.addAll(keys);
        return all;
    }

    /** The binding to show for it: the first at a top level, or else the first of all. Null if nothing spells one. */
    public @Nullable Occurrence definition() {
        if (!hasSoughtDefinition) {
            hasSoughtDefinition = true;
            definition = occurrences().stream()
                    .filter(Occurrence::binds)
                    .min(Comparator.comparingInt(Symbol::rank))
                    .orElse(null);
        }
        return isImplicit() ? null : definition;
    }

    private static int rank(Occurrence binding) {
        return binding.variable == null ? Integer.MAX_VALUE : binding.bindsGlobal() ? 0 : binding.depth;
    }

    /** Whether it is the parameter {@code n} of a function written with none, or the {@code err} of a bare {@code catch}. */
    public boolean isImplicit() {
        return variables.getFirst().isImplicit;
    }

    boolean reachesGlobals() {
        return variables.stream().anyMatch(variable -> variable.reachesGlobals);
    }
}
