package org.eigenscript.compiler;

import java.util.List;
import java.util.Set;
import org.eigenscript.compiler.Places.Write;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/** Emits the {@linkplain Scope.Kind#BLOCK block scopes} of one function, and finds the one that holds a name. */
final class Blocks {
    private final FunctionCompiler function;
    private final Names names;

    Blocks(FunctionCompiler function, Names names) {
        this.function = function;
        this.names = names;
    }

    /** Starts the scope of a comprehension or a handler. */
    Scope enter(List<String> variables, Facts inside) {
        Set<String> named = new NameSet();
        named.addAll(variables);
        return names.enter(Scope.Kind.BLOCK, variables, named, inside);
    }

    /** Binds one of its variables. History goes by spelling, so it hears of this only if the block itself may ask. */
    void bind(Scope block, Facts inside, String name, int value) {
        if (inside.recalled.contains(name) || inside.callsUnknownCode) {
            names.storeIn(block, name, value, Write.BINDING);
        } else {
            function.tracing.declare(block, name);
            function.tracing.assign(name, value, Write.BINDING);
            names.storeIn(block, name, value, Write.IMPLICIT);
        }
    }

    /** Starts a scope for the parameters that a loop's body hides with {@code local}. Returns whether there are any. */
    boolean enterForLocals(Stmt.For loop) {
        if (function.isTopLevel()) {
            return false;
        }
        HiddenParameters hidden = new HiddenParameters();
        Walk.children(loop, hidden);
        hidden.found.removeAll(loop.variables().ids());
        if (hidden.found.isEmpty()) {
            return false;
        }
        names.enter(Scope.Kind.BLOCK, List.of(), hidden.found, names.factsOf(loop));
        return true;
    }

    /** Emits the release of what the blocks between here and a scope around them hold. */
    void releaseInside(@Nullable Scope outer) {
        for (Scope block = names.places.current; block != null && block != outer; block = block.parent) {
            for (Variable variable : block.variables.values()) {
                if (!variable.isCaptured) {
                    function.clear(variable.place);
                    if (variable.trajectoryPlace != Variable.NONE) {
                        function.clear(variable.trajectoryPlace);
                    }
                }
            }
            if (block.register != Variable.NONE) {
                function.clear(block.register);
            }
        }
    }

    /** This function's innermost block that has a variable of a name, unless a loop's variable hides it. */
    @Nullable
    Scope holding(String name) {
        for (Scope scope = names.places.current; scope != null && scope.function == function; scope = scope.parent) {
            if (scope.isBlock() ? scope.names.contains(name) : scope.entryVariables.contains(name)) {
                return scope.isBlock() ? scope : null;
            }
        }
        return null;
    }

    /** Whether the function stands in a block that has a variable of a name. */
    boolean isAroundFunction(String name) {
        for (Scope scope = names.places.current; scope != null; scope = scope.parent) {
            if (scope.function != function && scope.isBlock() && scope.names.contains(name)) {
                return true;
            }
        }
        return false;
    }

    /** Stops at inner loops, which have scopes of their own for what they hide. */
    private final class HiddenParameters implements Walk.Visitor {
        final Set<String> found = new NameSet();

        @Override
        public void statement(Stmt statement) {
            for (Expr.Name local : Bindings.locals(statement)) {
                if (names.isParameter(local.id())) {
                    found.add(local.id());
                }
            }
            if (!(statement instanceof Stmt.Define || statement instanceof Stmt.For)) {
                Walk.children(statement, this);
            }
        }

        @Override
        public void expression(Expr expression) {}
    }
}
