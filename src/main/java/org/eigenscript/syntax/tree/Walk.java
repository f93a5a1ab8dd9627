package org.eigenscript.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Visits the direct children of a node, in source order. Names that a node binds are not children. */
public final class Walk {
    /** Receives each child. To go deeper, it calls {@code children} again. */
    public interface Visitor {
        void expression(Expr expression);

        void statement(Stmt statement);
    }

    private Walk() {}

    public static void children(Expr expression, Visitor visitor) {
        switch (expression.kind()) {
            case NUM, STR, BOOL, NULL, NAME, PREDICATE -> {}
            case FORMAT -> expressions(((Expr.Format) expression).parts(), visitor);
            case FORMATTED -> {
                Expr.Formatted formatted = (Expr.Formatted) expression;
                visitor.expression(formatted.value());
                visitor.expression(formatted.spec());
            }
            case LIST -> expressions(((Expr.ListLiteral) expression).items(), visitor);
            case DICT -> {
                Expr.DictLiteral dict = (Expr.DictLiteral) expression;
                for (int i = 0; i < dict.keys().size(); i++) {
                    visitor.expression(dict.keys().get(i));
                    visitor.expression(dict.values().get(i));
                }
            }
            case COMPREHENSION -> {
                Expr.Comprehension comprehension = (Expr.Comprehension) expression;
                visitor.expression(comprehension.element());
                visitor.expression(comprehension.source());
                optional(comprehension.filter(), visitor);
            }
            case LAMBDA -> function(((Expr.Lambda) expression).function(), visitor);
            case UNARY -> visitor.expression(((Expr.Unary) expression).operand());
            case BINARY -> {
                Expr.Binary binary = (Expr.Binary) expression;
                visitor.expression(binary.left());
                visitor.expression(binary.right());
            }
            case LOGICAL -> {
                Expr.Logical logical = (Expr.Logical) expression;
                visitor.expression(logical.left());
                visitor.expression(logical.right());
            }
            case CONDITIONAL -> {
                Expr.Conditional conditional = (Expr.Conditional) expression;
                visitor.expression(conditional.ifTrue());
                visitor.expression(conditional.test());
                visitor.expression(conditional.ifFalse());
            }
            case CALL -> call((Expr.Call) expression, visitor);
            case INDEX -> {
                Expr.Index index = (Expr.Index) expression;
                visitor.expression(index.target());
                visitor.expression(index.index());
            }
            case SLICE -> {
                Expr.Slice slice = (Expr.Slice) expression;
                visitor.expression(slice.target());
                optional(slice.from(), visitor);
                optional(slice.to(), visitor);
            }
            case FIELD -> visitor.expression(((Expr.Field) expression).target());
            case INTERROGATIVE -> {
                Expr.Interrogative interrogative = (Expr.Interrogative) expression;
                visitor.expression(interrogative.subject());
                optional(interrogative.atLine(), visitor);
                optional(interrogative.whenOrdinal(), visitor);
            }
        }
    }

    public static void children(Stmt statement, Visitor visitor) {
        switch (statement.kind()) {
            case IMPORT, BREAK, CONTINUE -> {}
            case EVALUATE -> visitor.expression(((Stmt.Evaluate) statement).value());
            case ASSIGN -> visitor.expression(((Stmt.Assign) statement).value());
            case ASSIGN_INDEX -> {
                Stmt.AssignIndex assign = (Stmt.AssignIndex) statement;
                visitor.expression(assign.target());
                visitor.expression(assign.value());
            }
            case ASSIGN_FIELD -> {
                Stmt.AssignField assign = (Stmt.AssignField) statement;
                visitor.expression(assign.target());
                visitor.expression(assign.value());
            }
            case DESTRUCTURE -> visitor.expression(((Stmt.Destructure) statement).value());
            case DEFINE -> function(((Stmt.Define) statement).function(), visitor);
            case IF -> arms(((Stmt.If) statement).arms(), visitor);
            case LOOP -> {
                Stmt.Loop loop = (Stmt.Loop) statement;
                visitor.expression(loop.condition());
                statements(loop.body(), visitor);
            }
            case FOR -> {
                Stmt.For loop = (Stmt.For) statement;
                visitor.expression(loop.source());
                statements(loop.body(), visitor);
            }
            case TRY -> {
                Stmt.Try attempt = (Stmt.Try) statement;
                statements(attempt.body(), visitor);
                statements(attempt.handler(), visitor);
            }
            case FINALLY -> {
                statements(((Stmt.Finally) statement).body(), visitor);
                statements(((Stmt.Finally) statement).cleanup(), visitor);
            }
            case MATCH -> {
                Stmt.Match match = (Stmt.Match) statement;
                visitor.expression(match.subject());
                arms(match.arms(), visitor);
            }
            case UNOBSERVED -> statements(((Stmt.Unobserved) statement).body(), visitor);
            case RETURN -> optional(((Stmt.Return) statement).value(), visitor);
        }
    }

    private static void call(Expr.Call call, Visitor visitor) {
        boolean piped = !call.arguments().isEmpty()
                && call.arguments().getFirst().span().start()
                        < call.callee().span().start();
        if (piped) {
            expressions(call.arguments(), visitor);
            visitor.expression(call.callee());
        } else {
            visitor.expression(call.callee());
            expressions(call.arguments(), visitor);
        }
    }

    private static void function(FunctionSyntax function, Visitor visitor) {
        for (FunctionSyntax.Parameter parameter : function.parameters()) {
            optional(parameter.fallback(), visitor);
        }
        statements(function.body(), visitor);
    }

    private static void arms(List<Stmt.Arm> arms, Visitor visitor) {
        for (Stmt.Arm arm : arms) {
            optional(arm.test(), visitor);
            statements(arm.body(), visitor);
        }
    }

    private static void optional(@Nullable Expr expression, Visitor visitor) {
        if (expression != null) {
            visitor.expression(expression);
        }
    }

    private static void expressions(List<Expr> expressions, Visitor visitor) {
        for (int i = 0; i < expressions.size(); i++) {
            visitor.expression(expressions.get(i));
        }
    }

    private static void statements(List<Stmt> statements, Visitor visitor) {
        for (int i = 0; i < statements.size(); i++) {
            visitor.statement(statements.get(i));
        }
    }
}
