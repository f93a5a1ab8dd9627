package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/** Finds assignments in a function that write a global, where a variable of the call was most likely meant. */
final class OutwardWrites implements Walk.Visitor {
    private final Subject subject;
    private final Set<String> globals;
    private final FunctionSyntax function;

    /** The names that may be bound in the call at the statement being visited. */
    private Set<String> own = new HashSet<>();

    private OutwardWrites(Subject subject, Set<String> globals, FunctionSyntax function) {
        this.subject = subject;
        this.globals = globals;
        this.function = function;
        function.parameters().forEach(parameter -> own.add(parameter.name()));
    }

    static void check(Subject subject) {
        Set<String> globals = LoadedNames.globalsOf(subject.body);
        Set<String> functions = new HashSet<>();
        for (Stmt statement : subject.body) {
            if (statement instanceof Stmt.Define define
                    && !UnusedNames.isPrivate(define.function().name())) {
                functions.add(define.function().name());
            }
        }
        Set<String> workspace = new HashSet<>(globals);
        workspace.removeAll(functions);
        workspace.removeIf(UnusedNames::isPrivate);
        for (Stmt.Define define : subject.topLevel.statements(Stmt.Define.class)) {
            // What one function carries on from where others left it is meant to be shared.

            Set<String> updated =
                    updated(Nodes.outsideFunctions(define.function().body()));
            updated.retainAll(workspace);
            if (!updated.isEmpty()) {
                updated.removeAll(startedAfresh(define.function()).keySet());
                updated.removeAll(declared(define.function()));
                workspace.removeAll(updated);
            }
        }
        for (Stmt.Define define : subject.topLevel.statements(Stmt.Define.class)) {
            OutwardWrites rule = new OutwardWrites(subject, globals, define.function());
            List<Stmt> body = define.function().body();
            Nodes nodes = Nodes.outsideFunctions(body);
            if (nodes.statements(Stmt.Assign.class).stream()
                    .noneMatch(assign ->
                            !assign.local() && globals.contains(assign.target().id()))) {
                continue;
            }
            rule.overwrittenFunctions(nodes, functions);
            rule.overwrittenVariables(workspace);
            body.forEach(rule::statement);
        }
    }

    private void overwrittenFunctions(Nodes nodes, Set<String> functions) {
        Set<String> declared = declared(function);
        for (Stmt.Assign assign : nodes.statements(Stmt.Assign.class)) {
            String name = assign.target().id();
            if (functions.contains(name) && !declared.contains(name) && !subject.bindings.pins(function, name)) {
                subject.report(
                        Code.FUNCTION_OVERWRITTEN,
                        assign.span(),
                        "'" + name + "' is a module-level function; assigning it without 'local' clobbers it (later '"
                                + name + " of ...' calls will fail)" + Subject.DASH + "add 'local' or rename");
            }
        }
    }

    /** Finds a global that the function starts afresh, and then builds up or returns. */
    private void overwrittenVariables(Set<String> candidates) {
        Nodes nodes = Nodes.outsideFunctions(function.body());
        Set<String> declared = declared(function);
        Set<String> used = updated(nodes);
        for (Stmt.Return result : nodes.statements(Stmt.Return.class)) {
            if (result.value() instanceof Expr.Name name) {
                used.add(name.id());
            }
        }
        startedAfresh(function).forEach((name, assign) -> {
            if (candidates.contains(name)
                    && used.contains(name)
                    && !declared.contains(name)
                    && !subject.bindings.pins(function, name)) {
                subject.report(
                        Code.GLOBAL_OVERWRITTEN,
                        assign.span(),
                        "this overwrites the global '" + name + "', which '" + function.name()
                                + "' seems to use as its own variable" + Subject.DASH + "write 'local " + name
                                + " is ...'");
            }
        });
    }

    /** The assignments that stand directly in a function's body, and come before any other mention of their names. */
    private static Map<String, Stmt.Assign> startedAfresh(FunctionSyntax function) {
        Map<String, Stmt.Assign> started = new LinkedHashMap<>();
        Set<String> mentioned = new HashSet<>();
        for (Stmt statement : function.body()) {
            Nodes nodes = Nodes.of(List.of(statement));
            nodes.expressions(Expr.Name.class).forEach(name -> mentioned.add(name.id()));
            if (statement instanceof Stmt.Assign assign
                    && assign.operator() == null
                    && !mentioned.contains(assign.target().id())) {
                started.put(assign.target().id(), assign);
            }
            nodes.statements(Stmt.Assign.class)
                    .forEach(assign -> mentioned.add(assign.target().id()));
        }
        return started;
    }

    /** The names whose new values are worked out from their old ones. */
    private static Set<String> updated(Nodes nodes) {
        Set<String> updated = new HashSet<>();
        for (Stmt.Assign assign : nodes.statements(Stmt.Assign.class)) {
            String target = assign.target().id();
            if (assign.operator() != null
                    || Nodes.of(assign.value()).expressions(Expr.Name.class).stream()
                            .anyMatch(name -> name.id().equals(target))) {
                updated.add(target);
            }
        }
        return updated;
    }

    private static Set<String> declared(FunctionSyntax function) {
        Set<String> declared = new HashSet<>();
        function.parameters().forEach(parameter -> declared.add(parameter.name()));
        Nodes.outsideFunctions(function.body()).statements().forEach(statement -> declare(statement, declared));
        return declared;
    }

    private static void declare(Stmt statement, Set<String> names) {
        switch (statement) {
            case Stmt.Define define -> names.add(define.function().name());
            case Stmt.Import module -> names.add(module.name());
            case Stmt.For loop -> names.addAll(loop.variables().ids());
            default -> Bindings.locals(statement).forEach(local -> names.add(local.id()));
        }
    }

    @Override
    public void statement(Stmt statement) {
        declare(statement, own);
        if (statement instanceof Stmt.If conditional) {
            branches(branchesOf(conditional));
        } else if (statement instanceof Stmt.Try attempt) {
            attempt.body().forEach(this::statement);
            String caught = Bindings.caughtName(attempt);
            boolean isNew = own.add(caught);
            attempt.handler().forEach(this::statement);
            if (isNew) {
                own.remove(caught);
            }
        } else if (!(statement instanceof Stmt.Define)) {
            Walk.children(statement, this);
        }
    }

    @Override
    public void expression(Expr expression) {}

    /** An {@code else} that holds nothing but an {@code if} continues the chain. */
    private static List<List<Stmt>> branchesOf(Stmt.If conditional) {
        List<List<Stmt>> branches = new ArrayList<>();
        for (Stmt.Arm arm : conditional.arms()) {
            if (arm.test() == null && arm.body().size() == 1 && arm.body().getFirst() instanceof Stmt.If rest) {
                branches.addAll(branchesOf(rest));
            } else {
                branches.add(arm.body());
            }
        }
        return branches;
    }

    private void branches(List<List<Stmt>> branches) {
        Map<String, Integer> declaringBranches = new HashMap<>();
        for (List<Stmt> branch : branches) {
            localsOf(branch).forEach(name -> declaringBranches.merge(name, 1, Integer::sum));
        }
        Set<String> before = own;
        for (List<Stmt> branch : branches) {
            own = new HashSet<>(before);
            Set<String> locals = localsOf(branch);
            for (Stmt statement : branch) {
                if (statement instanceof Stmt.Assign assign && !assign.local()) {
                    String name = assign.target().id();
                    if (declaringBranches.getOrDefault(name, 0) > (locals.contains(name) ? 1 : 0)) {
                        partlyLocal(assign, name);
                    }
                }
                statement(statement);
            }
        }
        own = before;
    }

    private static Set<String> localsOf(List<Stmt> branch) {
        Set<String> locals = new HashSet<>();
        for (Stmt statement : branch) {
            Bindings.locals(statement).forEach(local -> locals.add(local.id()));
        }
        return locals;
    }

    private void partlyLocal(Stmt.Assign assign, String name) {
        if (globals.contains(name) && !own.contains(name) && !subject.bindings.pins(function, name)) {
            subject.report(
                    Code.PARTLY_LOCAL,
                    assign.span(),
                    "'" + name + "' is assigned in sibling branches with and without 'local' and may mutate an outer"
                            + " binding" + Subject.DASH + "add 'local'");
        }
    }
}
