package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One token. Whatever lies between the offsets of two neighbours is white space or a comment.
 *
 * @param text the spelling of a word or number, the decoded bytes of a string, and otherwise ""
 * @param operator present exactly for {@link TokenKind#OPERATOR} and {@link TokenKind#COMPOUND_ASSIGN}
 * @param line the 1-based line that diagnostics give
 * @param column the 1-based column that diagnostics give; inside an f-string hole, the one just past the hole
 * @param start offset of the first byte
 * @param end offset just past the last byte
 */
public record Token(
        TokenKind kind, String text, @Nullable BinaryOperator operator, int line, int column, int start, int end) {

    /** What diagnostics call this token. */
    String description() {
        if (operator == null) {
            return kind.description();
        }
        return "'" + operator.symbol() + (kind == TokenKind.COMPOUND_ASSIGN ? "='" : "'");
    }

    /** The text of a word or string as diagnostics append it; "" for other tokens. */
    String quotedText() {
        return kind.isWord() || kind == TokenKind.STRING ? " ('" + text + "')" : "";
    }
}
