package org.eigenscript.repl;

import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** Colours an entry by its tokens. */
final class Colours {
    private final Names names;
    private final Screen screen;

    Colours(Names names, Screen screen) {
        this.names = names;
        this.screen = screen;
    }

    /** The same bytes, with escape sequences among them. */
    String paint(String entry) {
        String code = Commands.codeOf(entry);
        String command = entry.substring(0, entry.length() - code.length());
        StringBuilder out = new StringBuilder(screen.paint(TextRole.STRONG, command));
        int at = 0;
        boolean isField = false;
        for (Token token : new Typed(code).tokens) {
            int end = Math.min(token.end(), code.length());
            out.append(between(code.substring(at, token.start())));
            out.append(screen.paint(isField ? TextRole.NONE : ink(token), code.substring(token.start(), end)));
            at = end;
            isField = token.kind() == TokenKind.DOT;
        }
        return out.append(between(code.substring(at))).toString();
    }

    /** White space and comments, or else text that the lexer has refused. */
    private String between(String gap) {
        return gap.stripLeading().startsWith("#") ? screen.paint(TextRole.FAINT, gap) : gap;
    }

    private TextRole ink(Token token) {
        return switch (token.kind()) {
            case NUMBER -> TextRole.NUMBER;
            case STRING, FORMAT_START, FORMAT_TEXT, FORMAT_END -> TextRole.STRING;
            case HOLE_START, SPEC_START, HOLE_END, PREDICATE, SOFT_KEYWORD -> TextRole.OBSERVER;
            case IDENTIFIER ->
                token.text().equals("finally")
                        ? TextRole.KEYWORD
                        : names.isBuiltin(token.text()) ? TextRole.BUILTIN : TextRole.NONE;
            default -> token.kind().isKeyword() ? TextRole.KEYWORD : TextRole.NONE;
        };
    }
}
