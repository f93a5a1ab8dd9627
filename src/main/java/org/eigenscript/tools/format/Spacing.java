package org.eigenscript.tools.format;

import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.eigenscript.syntax.tree.BinaryOperator;

/** Decides whether a space goes between two tokens on one line. It sees each token of a statement in turn. */
final class Spacing {
    private TokenKind previous = TokenKind.NEWLINE;

    /** Whether the previous token ends an operand, which makes a minus binary and a bracket a subscript. */
    private boolean afterOperand;

    private boolean afterPrefix;

    void startStatement() {
        previous = TokenKind.NEWLINE;
        afterOperand = false;
        afterPrefix = false;
    }

    /** {@code inSquareBrackets} tells the colon of a slice from that of a dict. */
    boolean isSpaceBefore(Token token, boolean inSquareBrackets) {
        if (afterPrefix || opens(previous) || previous == TokenKind.DOT) {
            return false;
        }
        if (previous == TokenKind.COLON && inSquareBrackets) {
            return false;
        }
        return switch (token.kind()) {
            case COMMA, COLON, DOT -> false;
            case LEFT_PAREN, LEFT_BRACKET -> !afterOperand;
            default -> !closes(token.kind());
        };
    }

    void pass(Token token) {
        TokenKind kind = token.kind();
        afterPrefix = kind == TokenKind.TILDE
                || (kind == TokenKind.OPERATOR && token.operator() == BinaryOperator.SUBTRACT && !afterOperand);
        afterOperand = switch (kind) {
            case NUMBER, STRING, FORMAT_START, IDENTIFIER, PREDICATE, NULL, TRUE, FALSE -> true;
            // After an operand, such a word is the "at" or "when" of a query; anywhere else it can be a name.
            case SOFT_KEYWORD -> !afterOperand;
            default -> closes(kind) || previous == TokenKind.DOT;
        };
        previous = kind;
    }

    static boolean opens(TokenKind kind) {
        return kind == TokenKind.LEFT_PAREN || kind == TokenKind.LEFT_BRACKET || kind == TokenKind.LEFT_BRACE;
    }

    static boolean closes(TokenKind kind) {
        return kind == TokenKind.RIGHT_PAREN || kind == TokenKind.RIGHT_BRACKET || kind == TokenKind.RIGHT_BRACE;
    }
}
