package org.eigenscript.syntax.tree;

import java.util.ArrayList;
import java.util.List;

/** Every node of a piece of syntax tree, in source order, for tools that search it and need no context. */
public final class Nodes {
    private final List<Stmt> statements = new ArrayList<>();
    private final List<Expr> expressions = new ArrayList<>();
    private final Walk.Visitor collector;

    private Nodes(boolean entersFunctions) {
        collector = new Walk.Visitor() {
            @Override
            public void expression(Expr expression) {
                expressions.add(expression);
                if (entersFunctions || !(expression instanceof Expr.Lambda)) {
                    Walk.children(expression, this);
                }
            }

            @Override
            public void statement(Stmt statement) {
                statements.add(statement);
                if (entersFunctions || !(statement instanceof Stmt.Define)) {
                    Walk.children(statement, this);
                }
            }
        };
    }

    public static Nodes of(List<Stmt> block) {
        return new Nodes(true).add(block);
    }

    public static Nodes of(Expr expression) {
        Nodes nodes = new Nodes(true);
        nodes.collector.expression(expression);
        return nodes;
    }

    /** The nodes of a block without the insides of the functions that it defines. */
    public static Nodes outsideFunctions(List<Stmt> block) {
        return new Nodes(false).add(block);
    }

    private Nodes add(List<Stmt> block) {
        block.forEach(collector::statement);
        return this;
    }

    public List<Stmt> statements() {
        return statements;
    }

    public List<Expr> expressions() {
        return expressions;
    }

    public <T extends Stmt> List<T> statements(Class<T> type) {
        return only(type, statements);
    }

    public <T extends Expr> List<T> expressions(Class<T> type) {
        return only(type, expressions);
    }

    /** The linter asks this of every statement, at each keystroke in an editor, and a stream costs more than the search. */
    private static <T> List<T> only(Class<T> type, List<?> nodes) {
        List<T> found = new ArrayList<>();
        for (Object node : nodes) {
            if (type.isInstance(node)) {
                found.add(type.cast(node));
            }
        }
        return found;
    }
}
