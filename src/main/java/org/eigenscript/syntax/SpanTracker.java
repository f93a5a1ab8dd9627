package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.Expr;
import org.eigenscript.syntax.tree.Span;

/**
 * Decides which line and caret a node's run-time errors show. Each span ends at the last token taken.
 *
 * <p>An error reports the line of the last thing evaluated before it, so an operation takes its line from its last
 * operand. The caret appears only when the operation's own mark is on that line too.
 */
final class SpanTracker {
    /** The caret of a construct that has no one token to blame. */
    private static final int LINE_START = 1;

    private final TokenCursor in;

    SpanTracker(TokenCursor in) {
        this.in = in;
    }

    /** The line that is current once {@code expression} has been evaluated. */
    static int lineAfter(Expr expression) {
        return expression instanceof Expr.Comprehension comprehension
                ? lineAfter(comprehension.element())
                : expression.span().line();
    }

    /** A node that is marked by its first token and evaluates nothing first. */
    Span from(Token first) {
        return new Span(first.line(), first.column(), first.start(), in.end());
    }

    /** A node that evaluates {@code last} and then acts at {@code mark}. */
    Span marked(Token first, Token mark, Expr last) {
        return span(first, lineAfter(last), mark.line(), mark.column());
    }

    /** A field access, which counts as standing on the line of the token after it. */
    Span field(Token first, Token key, Expr target) {
        return span(first, lineAfter(target), in.current().line(), key.column());
    }

    /** A node without operands, which counts as standing on the line of the token after it. */
    Span literal(Token first) {
        return new Span(in.current().line(), LINE_START, first.start(), in.end());
    }

    /** An expression with no mark of its own, which acts after evaluating {@code last}. */
    Span unmarked(Token first, Expr last) {
        return span(first, lineAfter(last), in.current().line(), LINE_START);
    }

    /** A one-line statement with no mark of its own, which acts on {@code line}. */
    Span statement(Token first, int line) {
        return span(first, line, first.line(), LINE_START);
    }

    /** A statement with a block, whose errors show no excerpt. */
    Span block(Token first, int line) {
        return new Span(line, Span.NO_COLUMN, first.start(), in.end());
    }

    private Span span(Token first, int line, int markLine, int markColumn) {
        return new Span(line, line == markLine ? markColumn : Span.NO_COLUMN, first.start(), in.end());
    }
}
