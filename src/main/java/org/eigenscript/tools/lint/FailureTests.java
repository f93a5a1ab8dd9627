package org.eigenscript.tools.lint;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.UnaryOperator;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/** Finds tests of a call's result for a failure that the call raises instead. */
final class FailureTests implements Walk.Visitor {
    /** The calls that answered a failure with a false value in release 0.1.0. */
    static final Set<String> FILE_CALLS = Set.of(
            "read_text",
            "read_bytes",
            "read_bytes_buf",
            "write_text",
            "write_bytes",
            "remove_file",
            "rename",
            "mkdir",
            "ls");

    private static final Set<String> SOLVERS = Set.of("solve_linear", "mat_inverse");

    /** After one of these, a test of what was read is most likely a test for an empty file. */
    static final Set<String> FILE_CHECKS = Set.of("file_exists", "is_file", "is_dir");

    private final Subject subject;

    /** The call whose result each variable was last given. */
    private final Map<String, String> results = new HashMap<>();

    private boolean expectsErrors;
    private boolean hasCheckedFile;

    private FailureTests(Subject subject) {
        this.subject = subject;
    }

    static void check(Subject subject) {
        subject.body.forEach(new FailureTests(subject)::statement);
    }

    @Override
    public void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Define _ -> Walk.children(statement, new FailureTests(subject));
            case Stmt.Assign assign -> {
                expression(assign.value());
                String call = assign.operator() == null ? callOf(assign.value()) : null;
                results.compute(assign.target().id(), (_, _) -> call);
            }
            case Stmt.Try attempt -> {
                boolean outer = expectsErrors;
                expectsErrors = true;
                attempt.body().forEach(this::statement);
                expectsErrors = outer;
                attempt.handler().forEach(this::statement);
            }
            case Stmt.If conditional -> {
                for (Stmt.Arm arm : conditional.arms()) {
                    if (arm.test() != null) {
                        tested(arm.test());
                        expression(arm.test());
                    }
                    arm.body().forEach(this::statement);
                }
            }
            default -> Walk.children(statement, this);
        }
    }

    @Override
    public void expression(Expr expression) {
        switch (expression) {
            case Expr.Name name -> hasCheckedFile |= FILE_CHECKS.contains(name.id());
            case Expr.Unary unary when unary.operator() == UnaryOperator.NOT -> tested(unary.operand());
            case Expr.Logical logical -> tested(logical.left());
            case Expr.Binary test
            when test.operator() == BinaryOperator.EQUAL || test.operator() == BinaryOperator.NOT_EQUAL -> {
                if (isFalseLiteral(test.right())) {
                    tested(test.left());
                } else if (isFalseLiteral(test.left())) {
                    tested(test.right());
                }
            }
            default -> {}
        }
        Walk.children(expression, expression instanceof Expr.Lambda ? new FailureTests(subject) : this);
    }

    private static boolean isFalseLiteral(Expr expression) {
        return switch (expression) {
            case Expr.Null _ -> true;
            case Expr.Bool bool -> !bool.value();
            case Expr.Num number -> number.value() == 0;
            case Expr.Str text -> text.value().isEmpty();
            case Expr.ListLiteral list -> list.items().isEmpty();
            default -> false;
        };
    }

    /** The name of the call that an expression is the result of, if that call raises and nothing has allowed for it. */
    private @Nullable String callOf(Expr expression) {
        if (expression instanceof Expr.Name variable) {
            return results.get(variable.id());
        }
        if (expectsErrors || !(expression instanceof Expr.Call call)) {
            return null;
        }
        if (call.callee() instanceof Expr.Name callee && !subject.binds(callee.id())) {
            String name = callee.id();
            return (FILE_CALLS.contains(name) && !hasCheckedFile) || SOLVERS.contains(name) ? name : null;
        }
        return call.callee() instanceof Expr.Field member && SOLVERS.contains(member.key()) ? member.key() : null;
    }

    private void tested(Expr value) {
        String call = callOf(value);
        if (call != null) {
            subject.report(
                    Code.TESTED_FOR_FAILURE,
                    value.span(),
                    "'" + call + "' raises an error when it fails, so this test cannot see a failure" + Subject.DASH
                            + "put the call in a 'try'"
                            + (FILE_CALLS.contains(call) ? ", or ask 'file_exists' first" : ""));
        }
    }
}
