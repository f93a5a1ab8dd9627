package org.eigenscript.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.NameSet;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/**
 * Finds the functions whose own variables need no observing, although some bare predicate can read an assignment that was made
 * in another function. A variable is read that way only while its call is under way, so a function records nothing unless it
 * can lead to such a predicate. Calls are followed by name. Any other call may reach whatever is used as a value, and whatever unknown code has defined.
 */
public final class UnobservedFunctions {
    /** Stands for the name of a file's top level, which any import or {@code load_file} may run. */
    private static final String LOADING = "<file>";

    private static final String NAMELESS = "";

    /** A function, or a unit's top level. */
    private static final class Body {
        final Facts facts;

        final String name;

        /** It is a lambda, or a module's dict holds it. */
        final boolean isValue;

        boolean leadsToReader;

        Body(Facts facts, String name, boolean isValue) {
            this.isValue = isValue;
            this.facts = facts;
            this.name = name;
        }
    }

    private final List<Body> bodies = new ArrayList<>();
    private final Map<String, List<Body>> callers = new HashMap<>();
    private final Set<String> values = new NameSet();

    /** Names that {@code define} binds, and names that anything else does. */
    private final Set<String> defined = new NameSet();

    private final Set<String> variables = new NameSet();
    private final List<Body> indirectCallers = new ArrayList<>();
    private boolean usesFileValues;

    private UnobservedFunctions() {}

    /**
     * Marks the functions of a whole program that need record nothing.
     *
     * @param units the script, and then every file that it names
     * @param modules those whose functions an import may put in a dict
     */
    public static void mark(Needs needs, List<Unit> units, Set<Unit> modules) {
        if (!needs.everything || needs.anyFunctionMayRead) {
            return;
        }
        UnobservedFunctions search = new UnobservedFunctions();
        for (Unit unit : units) {

            Body top = new Body(unit.top(), unit == units.getFirst() ? NAMELESS : LOADING, false);
            search.new Scan(unit, modules.contains(unit), top).block(unit.body());
        }
        // A suspended task's calls stay under way while anything else runs.
        if (!search.values.contains(BuiltinNames.SPAWN_TASK) && !search.callers.containsKey(BuiltinNames.SPAWN_TASK)) {
            search.follow(needs, units.getFirst().library);
            for (Body body : search.bodies) {
                body.facts.skipsRecording = !body.leadsToReader;
            }
        }
    }

    /** Marks what leads to a reader. */
    private void follow(Needs needs, Library library) {
        for (Map.Entry<String, List<Body>> callee : callers.entrySet()) {
            String name = callee.getKey();
            boolean isKnown =
                    library.runsNoScript(name) || (defined.contains(name) && library.builtin(name) == Value.UNBOUND);
            if (!name.equals(LOADING) && (!isKnown || variables.contains(name))) {
                indirectCallers.addAll(callee.getValue());
            }
        }
        Deque<Body> work = new ArrayDeque<>();
        for (Body body : bodies) {
            if (body.facts.readsElsewhere) {
                work.add(body);
            }
        }
        if (needs.unknownCode) {
            escape(work);
        }
        while (!work.isEmpty()) {
            Body body = work.remove();
            if (!body.leadsToReader) {
                body.leadsToReader = true;
                work.addAll(callers.getOrDefault(body.name, List.of()));
                if (body.isValue || values.contains(body.name) || usesFileValues) {
                    escape(work);
                }
            }
        }
    }

    private void escape(Deque<Body> work) {
        work.addAll(indirectCallers);
        indirectCallers.clear();
    }

    private final class Scan implements Walk.Visitor {
        private final Unit unit;
        private final boolean isModule;
        private final Body body;

        Scan(Unit unit, boolean isModule, Body body) {
            this.unit = unit;
            this.isModule = isModule;
            this.body = body;
            bodies.add(body);
            variables.addAll(body.facts.assigned);
            variables.addAll(body.facts.loopVariables);
            variables.addAll(body.facts.blockVariables);
        }

        void block(List<Stmt> statements) {
            for (Stmt statement : statements) {
                statement(statement);
            }
        }

        private void function(FunctionSyntax function, String name, boolean isValue) {
            Scan inner = new Scan(unit, isModule, new Body(unit.facts(function), name, isValue));
            for (FunctionSyntax.Parameter parameter : function.parameters()) {
                variables.add(parameter.name());
                if (parameter.fallback() != null) {
                    inner.expression(parameter.fallback());
                }
            }
            inner.block(function.body());
        }

        private void call(String name) {
            callers.computeIfAbsent(name, _ -> new ArrayList<>()).add(body);
        }

        @Override
        public void statement(Stmt statement) {
            if (statement instanceof Stmt.Define define) {
                // An importer can replace a module's function through its dict.
                (isModule ? variables : defined).add(define.function().name());
                function(define.function(), define.function().name(), isModule);
            } else if (statement instanceof Stmt.Import) {
                call(LOADING);
            } else if (statement instanceof Stmt.Evaluate evaluate
                    && evaluate.value() instanceof Expr.Call call
                    && Facts.literalPath(call) != null) {
                call(LOADING);
            } else {

                Walk.children(statement, this);
            }
        }

        @Override
        public void expression(Expr expression) {
            if (expression instanceof Expr.Name name) {
                values.add(name.id());
            } else if (expression instanceof Expr.Lambda lambda) {
                function(lambda.function(), NAMELESS, true);
            } else if (!(expression instanceof Expr.Call call)) {
                Walk.children(expression, this);
            } else if (Facts.subjectOfReading(call) != null) {
                Facts.visitTolerance(call, this);
            } else {
                callee(call);
                for (Expr argument : call.arguments()) {
                    expression(argument);
                }
            }
        }

        private void callee(Expr.Call call) {
            if (Facts.calls(call, BuiltinNames.LOAD_FILE) || Facts.calls(call, BuiltinNames.EVAL)) {
                call(LOADING);
                // A file's value may be the function that it defines last.
                usesFileValues = true;
            }
            if (call.callee() instanceof Expr.Name callee) {
                call(callee.id());
            } else {
                indirectCallers.add(body);
                expression(call.callee());
            }
        }
    }
}
