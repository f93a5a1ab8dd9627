package org.eigenscript.tools.lint;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/** Finds reads of names that no scope around them binds on any path. */
final class UndefinedNames implements Walk.Visitor {
    /** Among shorter names, almost every one is a typo away from another. */
    private static final int SHORTEST_SUGGESTED = 3;

    /** Each suggestion searches every visible name, so a generated file full of misses gets only so many. */
    private static final int MOST_SUGGESTIONS = 200;

    private final Subject subject;
    private final Predefined predefined;
    private final Deque<Set<String>> scopes = new ArrayDeque<>();
    private int functionDepth;
    private int searches;

    private UndefinedNames(Subject subject, Predefined predefined) {
        this.subject = subject;
        this.predefined = predefined;
    }

    static void check(Subject subject, Predefined predefined, LoadedNames loaded) {
        if (loaded.isComplete()) {
            UndefinedNames rule = new UndefinedNames(subject, predefined);
            rule.scopes.push(predefined.builtinNames());
            rule.scopes.push(loaded.globals);
            subject.body.forEach(rule::statement);
        }
    }

    @Override
    public void statement(Stmt statement) {
        if (statement instanceof Stmt.Define define) {
            function(define.function(), () -> Walk.children(statement, this));
        } else if (statement instanceof Stmt.For loop && functionDepth == 0) {
            expression(loop.source());
            Set<String> pass = new HashSet<>(Bindings.innermost(loop.body()));
            pass.addAll(loop.variables().ids());
            scopes.push(pass);
            loop.body().forEach(this::statement);
            scopes.pop();
        } else if (statement instanceof Stmt.Try attempt) {
            attempt.body().forEach(this::statement);
            scopes.push(Set.of(Bindings.caughtName(attempt)));
            attempt.handler().forEach(this::statement);
            scopes.pop();
        } else {
            Walk.children(statement, this);
        }
    }

    @Override
    public void expression(Expr expression) {
        if (expression instanceof Expr.Name name) {
            read(name);
        } else if (expression instanceof Expr.Lambda lambda) {
            function(lambda.function(), () -> Walk.children(expression, this));
        } else if (expression instanceof Expr.Comprehension comprehension) {
            expression(comprehension.source());
            scopes.push(Set.copyOf(comprehension.variables().ids()));
            expression(comprehension.element());
            if (comprehension.filter() != null) {
                expression(comprehension.filter());
            }
            scopes.pop();
        } else {
            Walk.children(expression, this);
        }
    }

    private void function(FunctionSyntax function, Runnable inside) {
        scopes.push(subject.bindings.bound(function));
        functionDepth++;
        inside.run();
        functionDepth--;
        scopes.pop();
    }

    private void read(Expr.Name name) {
        String id = name.id();
        if (!predefined.isReadable(id)
                && !Upgrades.REMOVED.contains(id)
                && scopes.stream().noneMatch(scope -> scope.contains(id))) {
            String message = "undefined name '" + id + "'" + Subject.DASH + "no binding on any path" + suggestion(id);
            subject.report(Code.UNDEFINED_NAME, name.span(), message);
        }
    }

    private String suggestion(String name) {
        if (name.length() < SHORTEST_SUGGESTED || searches++ >= MOST_SUGGESTIONS) {
            return "";
        }
        return scopes.stream()
                .flatMap(scope -> scope.stream()
                        .filter(known -> Typos.isOneEditApart(name, known))
                        .sorted())
                .findFirst()
                .map(known -> " (did you mean '" + known + "'?)")
                .orElse("");
    }
}
