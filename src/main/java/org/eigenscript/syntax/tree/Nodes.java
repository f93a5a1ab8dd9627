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
        return statements.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public <T extends Expr> List<T> expressions(Class<T> type) {
        return expressions.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
