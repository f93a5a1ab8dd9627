package org.eigenscript.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call, or one pass of a scoped {@code for}, at compile time. A closed scope has {@link Variable}s. An open one is a
 * namespace at run time, as is every scope around it.
 */
final class Scope {
    final @Nullable Scope parent;
    final FunctionCompiler function;
    final boolean isOpen;

    /** The loop variable of a pass; null for a call. */
    final @Nullable String loopVariable;

    /** The names that can be bound here. */
    final Set<String> names;

    final Map<String, Variable> variables = new HashMap<>();
    /** The variable that each slot of its run-time object belongs to. */
    final List<String> slots = new ArrayList<>();

    /** The register of its run-time object, if it needs one. */
    int register = Variable.NONE;

    Scope(
            @Nullable Scope parent,
            FunctionCompiler function,
            boolean isOpen,
            @Nullable String loopVariable,
            Set<String> names) {
        this.parent = parent;
        this.function = function;
        this.isOpen = isOpen;
        this.loopVariable = loopVariable;
        this.names = names;
    }

    boolean isPass() {
        return loopVariable != null;
    }

    int addSlot(String name) {
        slots.add(name);
        return slots.size() - 1;
    }

    /** The nearest scope, from one outward, that has a run-time object. */
    static @Nullable Scope materialized(@Nullable Scope start) {
        Scope scope = start;
        while (scope != null && scope.register == Variable.NONE) {
            scope = scope.parent;
        }
        return scope;
    }
}
