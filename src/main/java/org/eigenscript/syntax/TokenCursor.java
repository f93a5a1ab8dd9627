package org.eigenscript.syntax;

import java.util.List;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/** The parser's place in the tokens, with the errors that it raises there. */
final class TokenCursor {
    private final Source source;
    private final List<Token> tokens;
    private final @Nullable Runnable stopCheck;
    private int index;
    private Token current;
    /** That of the current token, which nearly every rule asks for. */
    private TokenKind kind;
    /** The offset just past the last token taken that is not layout. */
    private int end;

    TokenCursor(Source source, @Nullable Runnable stopCheck) {
        this.stopCheck = stopCheck;
        this.source = source;
        this.tokens = Lexer.tokenize(source, stopCheck);
        current = tokens.getFirst();
        kind = current.kind();
    }

    Token current() {
        return current;
    }

    /** How many tokens have been taken. */
    int taken() {
        return index;
    }

    /** The token at a distance from the current one; the last token repeats for ever. */
    Token peek(int ahead) {
        return tokens.get(Math.min(index + ahead, tokens.size() - 1));
    }

    Token previous() {
        return peek(-1);
    }

    int end() {
        return end;
    }

    boolean at(TokenKind wanted) {
        return kind == wanted;
    }

    /** Whether the current token is one that ends a statement. */
    boolean atStatementEnd() {
        return kind == TokenKind.NEWLINE || kind == TokenKind.DEDENT || kind == TokenKind.END;
    }

    Token advance() {
        if (stopCheck != null) {
            stopCheck.run();
        }
        Token token = current;
        if (!atStatementEnd()) {
            end = token.end();
        }
        if (kind != TokenKind.END) {
            current = tokens.get(++index);
            kind = current.kind();
        }
        return token;
    }

    boolean accept(TokenKind wanted) {
        if (kind != wanted) {
            return false;
        }
        advance();
        return true;
    }

    boolean acceptSoftKeyword(String word) {
        return at(TokenKind.SOFT_KEYWORD) && current().text().equals(word) && accept(TokenKind.SOFT_KEYWORD);
    }

    Token expect(TokenKind kind) {
        if (!at(kind)) {
            throw expected(kind);
        }
        return advance();
    }

    /** Called where a name is being bound. A program written for a language without bools may define its own. */
    void refuseBoolAsName() {
        if (kind.isBool()) {
            throw errorAtToken("'" + current.text() + "' is a built-in value and cannot be a name"
                    + SyntaxException.DASH + "delete this definition, or choose another name");
        }
    }

    SyntaxException expected(TokenKind kind) {
        Token token = current();
        // The end of a hole passes for a parenthesis, except where that would read "expected ')', got ')'".
        String found = kind == TokenKind.RIGHT_PAREN && token.kind() == TokenKind.HOLE_END
                ? TokenKind.RIGHT_BRACE.description()
                : token.description();
        String wanted = kind == TokenKind.HOLE_END && token.kind() == TokenKind.RIGHT_PAREN
                ? TokenKind.RIGHT_BRACE.description()
                : kind.description();
        return errorAtToken("expected " + wanted + ", got " + found + token.quotedText());
    }

    SyntaxException errorAtToken(String message) {
        return errorAt(current(), message);
    }

    SyntaxException errorAt(Token token, String message) {
        return SyntaxException.parse(source, token, token.column(), message);
    }

    SyntaxException errorOnLine(String message) {
        return SyntaxException.parse(source, current(), Span.NO_COLUMN, message);
    }
}
