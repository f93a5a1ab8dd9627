package org.eigenscript.repl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;
import org.jspecify.annotations.Nullable;

/** Code that is still being typed, as the lexer sees it. It may stop in the middle of a string. */
final class Typed {
    /** What may be missing from the end: a quote, a quote after a backslash, or the end of an f-string's hole too. */
    private static final List<String> ENDINGS = List.of("", "\"", "\"\"", "}\"");

    final String text;

    /** Those that have text, and start within what was typed. There are none if the lexer refuses it. */
    final List<Token> tokens;

    Typed(String text) {
        this.text = text;
        tokens = lex(text).stream()
                .filter(token -> !isLayout(token.kind()) && token.start() < text.length())
                .toList();
    }

    private static List<Token> lex(String text) {
        for (String ending : ENDINGS) {
            try {
                return Lexer.tokenize(Source.of(Entries.SOURCE_NAME, text + ending));
            } catch (SyntaxException e) {
                // The next ending may mend it.
            }
        }
        int lastLine = text.lastIndexOf('\n');
        return lastLine < 0 ? List.of() : lexLines(text.substring(0, lastLine));
    }

    /** The fault is most often on the line being typed, and the lines above it keep their colours. */
    private static List<Token> lexLines(String text) {
        try {
            return Lexer.tokenize(Source.of(Entries.SOURCE_NAME, text));
        } catch (SyntaxException e) {
            return List.of();
        }
    }

    private static boolean isLayout(TokenKind kind) {
        return kind == TokenKind.NEWLINE
                || kind == TokenKind.INDENT
                || kind == TokenKind.DEDENT
                || kind == TokenKind.END;
    }

    /** The last token, if it is on the last line. */
    @Nullable
    Token last() {
        return tokens.isEmpty() || tokens.getLast().end() <= text.lastIndexOf('\n') ? null : tokens.getLast();
    }

    /** What a string holds so far, if the text ends inside one. */
    @Nullable
    String openString() {
        Token last = last();
        boolean isOpen = last != null && last.kind() == TokenKind.STRING && last.end() > text.length();
        return last != null && isOpen ? text.substring(text.indexOf('"', last.start()) + 1) : null;
    }

    int openBrackets() {
        return tokens.stream()
                .mapToInt(token -> Entries.bracketStep(token.kind()))
                .sum();
    }

    /** The path of the function whose arguments the text ends in, or that it ends with; "" if there is none. */
    String callee() {
        Deque<String> outer = new ArrayDeque<>();
        String callee = "";
        String path = "";
        int end = 0;
        for (Token token : tokens) {
            TokenKind kind = token.kind();
            if (outer.isEmpty() && text.indexOf('\n', end, token.start()) >= 0) {
                callee = "";
            }
            end = Math.min(token.end(), text.length());
            if (Entries.bracketStep(kind) > 0) {
                outer.push(callee);
            } else if (kind == TokenKind.COMMA || Entries.bracketStep(kind) < 0) {
                callee = outer.isEmpty() ? "" : kind == TokenKind.COMMA ? outer.getFirst() : outer.pop();
            } else if (kind == TokenKind.OF) {
                callee = path;
            } else if (kind == TokenKind.COLON && outer.isEmpty()) {
                callee = "";
            }
            path = kind == TokenKind.DOT
                    ? path + "."
                    : !kind.isName() ? "" : path.endsWith(".") ? path + token.text() : token.text();
        }
        if (last() == null && outer.isEmpty()) {
            return "";
        }
        return callee.isEmpty() ? path : callee;
    }
}
