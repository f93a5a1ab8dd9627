package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Stmt;
import org.eigenscript.syntax.tree.Walk;

/**
 * Bounds how deep a tree can be, so that every pass over it may recurse. The parser counts its own recursion here, and
 * then has each finished statement walked, because a chain such as {@code a + b + c} grows deep inside a loop.
 */
final class DepthLimit implements Walk.Visitor {
    static final int MAX = 1000;

    static final String EXPRESSION = "expression";
    static final String BLOCK = "block";

    private int depth;

    static String message(String construct) {
        return construct + " nesting too deep (max " + MAX + " levels)";
    }

    void enter(String construct, int line) {
        if (++depth > MAX) {
            throw SyntaxException.parse(line, message(construct));
        }
    }

    /** Walks a finished statement, unless it is too short to be deep: no token accounts for more than two levels. */
    void check(Stmt statement, int tokens) {
        if (2 * tokens > MAX) {
            statement(statement);
        }
    }

    void leave() {
        depth--;
    }

    @Override
    public void expression(Expr expression) {
        enter(EXPRESSION, expression.span().line());
        Walk.children(expression, this);
        leave();
    }

    @Override
    public void statement(Stmt statement) {
        enter(BLOCK, statement.span().line());
        Walk.children(statement, this);
        leave();
    }
}
