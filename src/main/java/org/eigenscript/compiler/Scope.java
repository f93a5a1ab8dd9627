package org.eigenscript.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A scope at compile time. A closed one has {@link Variable}s. An open one is a namespace at run time, as is every
 * scope around it.
 */
final class Scope {
    enum Kind {
        CALL,
        /** One pass of a scoped {@code for}. */
        PASS,
        /**
         * The variable of a comprehension or a {@code catch}, or the parameters that a {@code for} hides with {@code
         * local}. Every other name is bound as if the block were not there.
         */
        BLOCK
    }

    final Kind kind;

    final @Nullable Scope parent;
    final FunctionCompiler function;
    final boolean isOpen;

    /** How many passes and blocks of its function it lies in, itself included. */
    final int level;

    /** The variables that are bound on entry, by a loop or a {@code catch}. */
    final List<String> entryVariables;

    /** The names that can be bound here. */
    final Set<String> names;

    final Map<String, Variable> variables = new HashMap<>();
    /** The variable that each slot of its run-time object belongs to. */
    final List<String> slots = new ArrayList<>();

    /** The register of its run-time object, if it needs one. */
    int register = Variable.NONE;

    Scope(
            Kind kind,
            @Nullable Scope parent,
            FunctionCompiler function,
            boolean isOpen,
            List<String> entryVariables,
            Set<String> names) {
        this.kind = kind;
        this.parent = parent;
        this.function = function;
        this.isOpen = isOpen;
        this.entryVariables = entryVariables;
        this.names = names;
        level = kind == Kind.CALL ? 0 : levelOf(parent, function) + 1;
    }

    /** The level of a function's code that stands in a scope. */
    static int levelOf(@Nullable Scope scope, FunctionCompiler function) {
        return scope != null && scope.function == function ? scope.level : 0;
    }

    boolean isBlock() {
        return kind == Kind.BLOCK;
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
