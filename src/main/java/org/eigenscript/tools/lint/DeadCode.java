package org.eigenscript.tools.lint;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Nodes;
import org.eigenscript.syntax.tree.Stmt;

/** Finds code that can have no effect: after a return or a {@code print}, under a repeated key, or behind a test that never holds. */
final class DeadCode {
    private static final List<String> KINDS =
            Arrays.stream(ErrorKind.values()).map(ErrorKind::label).toList();

    private DeadCode() {}

    static void check(Subject subject) {
        for (Stmt.Define define : subject.nodes.statements(Stmt.Define.class)) {
            afterReturn(subject, define.function().body());
        }
        for (Expr.DictLiteral dict : subject.nodes.expressions(Expr.DictLiteral.class)) {
            repeatedKeys(subject, dict);
        }
        for (Stmt.Evaluate statement : subject.nodes.statements(Stmt.Evaluate.class)) {
            afterPrint(subject, statement);
        }
        Set<Integer> seen = new HashSet<>();
        for (Stmt.Try attempt : subject.nodes.statements(Stmt.Try.class)) {
            String caught = Bindings.caughtName(attempt);
            for (Expr.Binary test : Nodes.of(attempt.handler()).expressions(Expr.Binary.class)) {
                if (test.operator() == BinaryOperator.EQUAL || test.operator() == BinaryOperator.NOT_EQUAL) {
                    Expr other = isKindOf(test.left(), caught)
                            ? test.right()
                            : isKindOf(test.right(), caught) ? test.left() : null;
                    // Nested handlers with one variable meet the same test twice.
                    if (other instanceof Expr.Str kind && seen.add(kind.span().start())) {
                        misspelledKind(subject, test, caught, kind.value());
                    }
                }
            }
        }
    }

    private static void afterReturn(Subject subject, List<Stmt> body) {
        for (int i = 1; i < body.size(); i++) {
            if (body.get(i - 1) instanceof Stmt.Return) {
                subject.report(Code.UNREACHABLE, body.get(i).span(), "unreachable code after return");
                return;
            }
        }
    }

    private static void afterPrint(Subject subject, Stmt.Evaluate statement) {
        Expr first = statement.value();
        String symbol = "";
        while (first instanceof Expr.Binary operation) {
            symbol = operation.operator().symbol();
            first = operation.left();
        }
        if (!symbol.isEmpty()
                && first instanceof Expr.Call call
                && call.span().start() == statement.span().start()
                && call.callee() instanceof Expr.Name callee
                && callee.id().equals("print")) {
            subject.report(
                    Code.PRINTS_ONLY_PART,
                    statement.span(),
                    "'of' binds more tightly than '" + symbol + "', so only the first part is printed" + Subject.DASH
                            + "write 'print of (a " + symbol + " b)'");
        }
    }

    private static void repeatedKeys(Subject subject, Expr.DictLiteral dict) {
        Set<String> keys = new HashSet<>();
        for (Expr key : dict.keys()) {
            if (key instanceof Expr.Str text && !keys.add(text.value())) {
                subject.report(Code.DUPLICATE_KEY, key.span(), "duplicate dict key '" + text.value() + "'");
            }
        }
    }

    private static boolean isKindOf(Expr expression, String caught) {
        return expression instanceof Expr.Field field
                && field.key().equals("kind")
                && field.target() instanceof Expr.Name name
                && name.id().equals(caught);
    }

    /** A word that is far from every kind is taken for the kind of a thrown dict. */
    private static void misspelledKind(Subject subject, Expr.Binary test, String caught, String written) {
        if (KINDS.contains(written)) {
            return;
        }
        KINDS.stream()
                .filter(kind -> kind.equalsIgnoreCase(written) || Typos.isOneEditApart(kind, written))
                .findFirst()
                .ifPresent(kind -> subject.report(
                        Code.MISSPELLED_KIND,
                        test.span(),
                        "'" + caught + ".kind " + test.operator().symbol() + " \"" + written
                                + "\"' compares against an unknown error kind" + Subject.DASH + "did you mean \""
                                + kind + "\"? error kinds are a closed set"));
    }
}
