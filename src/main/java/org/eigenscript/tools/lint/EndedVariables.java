package org.eigenscript.tools.lint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/** Finds code that counts on the variable of a comprehension or a {@code catch} after its end. */
final class EndedVariables implements Walk.Visitor {
    private final Subject subject;
    private final Set<String> globals;
    private final @Nullable FunctionSyntax function;

    /** The variables of the comprehensions and handlers around the node being visited. */
    private final List<String> live;

    /** The names that the function has made its own so far. */
    private final Set<String> own = new HashSet<>();

    /** The names that may last have been bound by a block that has ended, each with the line that binds it. */
    private Map<String, Integer> ended = new HashMap<>();

    private EndedVariables(Subject subject, Set<String> globals, @Nullable FunctionSyntax function, List<String> live) {
        this.subject = subject;
        this.globals = globals;
        this.function = function;
        this.live = live;
    }

    static void check(Subject subject) {
        Set<String> globals = LoadedNames.globalsOf(subject.body);
        subject.body.forEach(new EndedVariables(subject, globals, null, new ArrayList<>())::statement);
    }

    @Override
    public void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> assign(assign);
            case Stmt.Destructure pattern -> {
                expression(pattern.value());
                Bindings.locals(pattern).forEach(name -> own.add(name.id()));
                pattern.targets().forEach(this::write);
            }
            case Stmt.Define define -> {
                ended.remove(define.function().name());
                Walk.children(statement, inside(define.function()));
            }
            case Stmt.Import module -> ended.remove(module.name());
            case Stmt.For loop -> loop(loop);
            case Stmt.If conditional -> arms(conditional.arms());
            case Stmt.Match match -> {
                expression(match.subject());
                arms(match.arms());
            }
            case Stmt.Try attempt -> attempt(attempt);
            case Stmt.Return _ -> {
                Walk.children(statement, this);
                ended.clear();
            }
            default -> Walk.children(statement, this);
        }
    }

    @Override
    public void expression(Expr expression) {
        if (expression instanceof Expr.Name name) {
            read(name);
        } else if (expression instanceof Expr.Lambda lambda) {
            Walk.children(expression, inside(lambda.function()));
        } else if (expression instanceof Expr.Comprehension comprehension) {
            expression(comprehension.source());
            live.addAll(comprehension.variables().ids());
            if (comprehension.filter() != null) {
                expression(comprehension.filter());
            }
            expression(comprehension.element());
            for (Expr.Name variable : comprehension.variables().names().reversed()) {
                ended.put(live.removeLast(), subject.lineAt(variable.span().start()));
            }
        } else {
            Walk.children(expression, this);
        }
    }

    private EndedVariables inside(FunctionSyntax nested) {
        EndedVariables rule = new EndedVariables(subject, globals, nested, live);
        rule.ended.putAll(ended);
        rule.ended.keySet().removeAll(subject.bindings.bound(nested));
        nested.parameters().forEach(parameter -> rule.own.add(parameter.name()));
        return rule;
    }

    private void assign(Stmt.Assign assign) {
        if (assign.operator() != null) {
            read(assign.target());
        }
        expression(assign.value());
        if (assign.local()) {
            own.add(assign.target().id());
        }
        write(assign.target());
    }

    private void loop(Stmt.For loop) {
        expression(loop.source());
        loop.variables().ids().forEach(ended::remove);
        List<String> added = loop.variables().ids().stream()
                .filter(name -> !own.contains(name))
                .toList();
        own.addAll(added);
        Set<String> before = Set.copyOf(ended.keySet());
        loop.body().forEach(this::statement);
        added.forEach(own::remove);
        if (function == null) {
            // No such variable has ever outlived the pass of a top-level loop.
            ended.keySet().retainAll(before);
        }
    }

    private void arms(List<Stmt.Arm> arms) {
        Map<String, Integer> after = new HashMap<>();
        for (Stmt.Arm arm : arms) {
            if (arm.test() != null) {
                expression(arm.test());
            }
            Map<String, Integer> skipped = arm.test() == null ? new HashMap<>() : new HashMap<>(ended);
            arm.body().forEach(this::statement);
            after.putAll(ended);
            ended = skipped;
        }
        ended.putAll(after);
    }

    private void attempt(Stmt.Try attempt) {
        attempt.body().forEach(this::statement);
        Map<String, Integer> afterBody = new HashMap<>(ended);
        String name = Bindings.caughtName(attempt);
        Span place =
                attempt.variable() == null ? attempt.span() : attempt.variable().span();
        ended.put(name, subject.lineAt(place.start()));
        live.add(name);
        attempt.handler().forEach(this::statement);
        live.removeLast();
        afterBody.forEach(ended::putIfAbsent);
    }

    private void read(Expr.Name name) {
        Integer line = live.contains(name.id()) ? null : ended.remove(name.id());
        if (line != null) {
            subject.report(
                    Code.ENDED_VARIABLE,
                    name.span(),
                    "this is not the '" + name.id() + "' of line " + line
                            + ", which ends with its comprehension or 'catch'" + Subject.DASH
                            + "rename that one; if its value is needed here, assign it to another variable");
        }
    }

    private void write(Expr.Name target) {
        String name = target.id();
        if (live.contains(name)) {
            return;
        }
        ended.remove(name);
        if (function != null
                && globals.contains(name)
                && subject.bindings.blockVariables(function).contains(name)
                && !subject.bindings.pins(function, name)
                && own.add(name)) {
            subject.report(
                    Code.ENDED_VARIABLE,
                    target.span(),
                    "this assigns the global '" + name + "': a comprehension or 'catch' with that variable does not"
                            + " make the name the function's own" + Subject.DASH + "add 'local', or rename that one");
        }
    }
}
