package org.eigenscript.vm.diagnostics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.bytecode.Op;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.BinaryOperator;
import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.FunctionSyntax;
import org.eigenscript.syntax.tree.Span;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;
import org.jspecify.annotations.Nullable;

/**
 * The syntax that a failed instruction came from, and the names around it. Bytecode keeps only a line and a column, so
 * the source is parsed again, when an error is shown.
 */
final class ErrorSite implements Walk.Visitor {
    /** Null unless exactly one node fits. */
    @Nullable
    Expr expression;

    /** What to underline; null unless exactly one node fits. */
    @Nullable
    Span span;

    /** Whether the site is the head of a {@code for} or of a comprehension. */
    boolean isLoop;

    /** The variables of the functions around the site. */
    final Set<String> locals = new LinkedHashSet<>();

    final Set<String> topLevel = new LinkedHashSet<>();

    /** The name of each imported module, by the way that the source spells it afterwards. */
    final Map<String, String> imports = new LinkedHashMap<>();

    /** The variables of every comprehension and handler. */
    final Set<String> blockVariables = new LinkedHashSet<>();

    /** Every string literal and every assigned field: the keys that this source could have given a dict. */
    final Set<String> keys = new LinkedHashSet<>();

    private final Op op;
    private final int line;
    private final int column;
    private final @Nullable String undefined;
    private Set<String> scope = topLevel;
    private int matches;

    /** Pass the name if the error is that it is undefined. */
    ErrorSite(Source source, Op op, int line, int column, @Nullable String undefined) {
        this.op = op;
        this.line = line;
        this.column = column;
        this.undefined = undefined;
        for (Stmt statement : parse(source)) {
            statement(statement);
        }
        if (matches > 1 && undefined == null) {
            expression = null;
            span = null;
        }
    }

    /** Code that was not compiled from its source need not have one that parses. */
    private static List<Stmt> parse(Source source) {
        try {
            return Parser.parse(source);
        } catch (SyntaxException notCode) {
            return List.of();
        }
    }

    @Override
    public void expression(Expr node) {
        if (emitsOp(node)) {
            consider(node.span(), node.span(), node);
        }
        if (node instanceof Expr.Str text) {
            keys.add(text.value());
        } else if (node instanceof Expr.Comprehension comprehension) {
            blockVariables.addAll(comprehension.variables().ids());
            loop(node.span(), comprehension.source());
        }
        if (node instanceof Expr.Lambda lambda) {
            inside(lambda.function(), () -> Walk.children(node, this));
        } else {
            Walk.children(node, this);
        }
    }

    private boolean emitsOp(Expr node) {
        if (undefined != null) {
            return node instanceof Expr.Name name && name.id().equals(undefined);
        }
        return switch (node.kind()) {
            case CALL -> op == Op.CALL || op == Op.RANGE;
            case FIELD -> op == Op.GET_FIELD;
            case INDEX -> op == Op.GET_FIELD || op == Op.GET_INDEX;
            case FORMATTED -> op == Op.FORMAT_VALUE;
            case SLICE -> op == Op.SLICE;
            case UNARY -> op == Op.NEGATE || op == Op.COMPLEMENT;
            case BINARY -> performs(((Expr.Binary) node).operator());
            default -> false;
        };
    }

    private void loop(Span place, Expr source) {
        int before = matches;
        if (op == Op.LOOP_ITEMS || op == Op.CHECK_UNPACK) {
            consider(place, source.span(), source);
        }
        isLoop |= matches > before;
    }

    private boolean performs(BinaryOperator operator) {
        return op.operator() == operator;
    }

    @Override
    public void statement(Stmt node) {
        boolean stores = op == Op.SET_FIELD || op == Op.SET_INDEX;
        if (node instanceof Stmt.Define define) {
            scope.add(define.function().name());
            inside(define.function(), () -> Walk.children(node, this));
            return;
        } else if (node instanceof Stmt.Assign assign) {
            if (assign.operator() == null) {
                scope.add(assign.target().id());
            } else {
                expression(assign.target());
                considerIf(performs(assign.operator()), node, node.span(), null);
            }
        } else if (node instanceof Stmt.AssignField assign) {
            keys.add(assign.target().key());
            considerIf(stores, node, assign.target().span(), assign.target());
        } else if (node instanceof Stmt.AssignIndex assign) {
            considerIf(stores, node, assign.target().span(), assign.target());
        } else if (node instanceof Stmt.Destructure destructure) {
            destructure.targets().forEach(target -> scope.add(target.id()));
            considerIf(op == Op.CHECK_UNPACK, node, node.span(), null);
        } else if (node instanceof Stmt.For loop) {
            scope.addAll(loop.variables().ids());
            loop(node.span(), loop.source());
        } else if (node instanceof Stmt.Try attempt && attempt.variable() != null) {
            blockVariables.add(attempt.variable().id());
        } else if (node instanceof Stmt.Import module) {
            scope.add(module.name());
            imports.put(module.path(), module.module());
            considerIf(op == Op.IMPORT, node, node.span(), null);
        }
        Walk.children(node, this);
    }

    private void inside(FunctionSyntax function, Runnable walk) {
        Set<String> outer = scope;
        int before = matches;
        scope = new LinkedHashSet<>();
        function.parameters().forEach(parameter -> scope.add(parameter.name()));
        walk.run();
        if (matches > before) {
            locals.addAll(scope);
        }
        scope = outer;
    }

    private void considerIf(boolean fits, Stmt statement, Span shown, @Nullable Expr node) {
        if (fits) {
            consider(statement.span(), shown, node);
        }
    }

    private void consider(Span place, Span shown, @Nullable Expr node) {
        if (place.line() == line && place.column() == column && matches++ == 0) {
            span = shown;
            expression = node;
        }
    }

    /** The field reads whose values the site works on. */
    List<Expr.Field> fieldOperands() {
        List<Expr.Field> fields = new ArrayList<>();
        if (op == Op.LOOP_ITEMS && expression instanceof Expr.Field field) {
            fields.add(field);
        } else if (expression != null) {
            Walk.children(expression, new Walk.Visitor() {
                @Override
                public void expression(Expr operand) {
                    if (operand instanceof Expr.Field field) {
                        fields.add(field);
                    }
                }

                @Override
                public void statement(Stmt body) {}
            });
        }
        return fields;
    }
}
