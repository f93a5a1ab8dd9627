package org.eigenscript.syntax;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/** Parses test sources, and prints trees as nested {@code (label child ...)} so that a test states one in a line. */
final class Trees implements Walk.Visitor {
    private final StringBuilder out = new StringBuilder();

    private Trees() {}

    /** The UTF-8 bytes of a text, one char each. */
    static String bytes(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    static Source source(String text) {
        return Source.of("test.eigs", bytes(text));
    }

    static List<Stmt> parse(String text) {
        return Parser.parse(source(text));
    }

    static Expr parseExpression(String text) {
        return ((Stmt.Evaluate) parse(text).getFirst()).value();
    }

    static SyntaxException failure(String text) {
        return assertThrows(SyntaxException.class, () -> parse(text));
    }

    /** Turns each {@code ;} into a line end, for sources that are written in a table. */
    static String lines(String text) {
        return text.replace(';', '\n');
    }

    static String show(String text) {
        Trees trees = new Trees();
        parse(text).forEach(trees::statement);
        return trees.out.toString().strip();
    }

    @Override
    public void expression(Expr expression) {
        switch (expression) {
            case Expr.Num number ->
                out.append(' ').append(Double.toString(number.value()).replaceAll("\\.0$", ""));
            case Expr.Str string -> out.append(" \"").append(string.value()).append('"');
            case Expr.Name name -> out.append(' ').append(name.id());
            default -> {
                out.append(" (").append(label(expression));
                Walk.children(expression, this);
                out.append(')');
            }
        }
    }

    @Override
    public void statement(Stmt statement) {
        if (statement instanceof Stmt.Evaluate evaluate) {
            expression(evaluate.value());
            return;
        }
        out.append(" (").append(label(statement));
        Walk.children(statement, this);
        out.append(')');
    }

    private static String label(Expr expression) {
        return switch (expression) {
            case Expr.Binary binary -> binary.operator().symbol();
            case Expr.Logical logical -> logical.isAnd() ? "and" : "or";
            case Expr.Unary unary -> lower(unary.operator());
            case Expr.Call call -> call.bracketed() ? "spread" : "call";
            case Expr.Field field -> "." + field.key();
            case Expr.Slice slice ->
                "slice" + (slice.from() == null ? "" : "-from") + (slice.to() == null ? "" : "-to");
            case Expr.Comprehension comprehension ->
                "each:" + String.join(",", comprehension.variables().ids());
            case Expr.Lambda lambda -> label(lambda.function());
            case Expr.Predicate predicate -> lower(predicate.word());
            case Expr.Interrogative ask ->
                lower(ask.question())
                        + (ask.atLine() == null ? "" : "-at")
                        + (ask.whenOrdinal() == null ? "" : "-when");
            default -> lower(expression.kind());
        };
    }

    private static String label(Stmt statement) {
        return switch (statement) {
            case Stmt.Assign assign ->
                (assign.local() ? "local:" : "") + assign.target().id() + store(assign.operator());
            case Stmt.AssignIndex assign -> store(assign.operator());
            case Stmt.AssignField assign -> store(assign.operator());
            case Stmt.Destructure names ->
                names.targets().stream().map(Expr.Name::id).collect(Collectors.joining(",", "[", "]="));
            case Stmt.Define define -> label(define.function());
            case Stmt.If conditional -> "if" + label(conditional.arms());
            case Stmt.Match match -> "match" + label(match.arms());
            case Stmt.For loop -> "for:" + String.join(",", loop.variables().ids());
            case Stmt.Try attempt ->
                attempt.variable() == null ? "try" : "try:" + attempt.variable().id();
            case Stmt.Import module ->
                "import:" + module.module() + (module.alias() == null ? "" : ":" + module.alias());
            default -> lower(statement.kind());
        };
    }

    /** One mark per arm: {@code ?} when it has a test and {@code _} when it has none. */
    private static String label(List<Stmt.Arm> arms) {
        return arms.stream().map(arm -> arm.test() == null ? "_" : "?").collect(Collectors.joining());
    }

    private static String label(FunctionSyntax function) {
        return function.parameters().stream()
                .map(FunctionSyntax.Parameter::name)
                .collect(Collectors.joining(",", function.name() + ":", ""));
    }

    private static String store(@Nullable BinaryOperator operator) {
        return operator == null ? "=" : operator.symbol() + "=";
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
