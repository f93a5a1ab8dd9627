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
        StringBuilder out = new StringBuilder(screen.paint(Ink.STRONG, command));
        int at = 0;
        boolean isField = false;
        for (Token token : new Typed(code).tokens) {
            int end = Math.min(token.end(), code.length());
            out.append(between(code.substring(at, token.start())));
            out.append(screen.paint(isField ? Ink.NONE : ink(token), code.substring(token.start(), end)));
            at = end;
            isField = token.kind() == TokenKind.DOT;
        }
        return out.append(between(code.substring(at))).toString();
    }

    /** White space and comments, or else text that the lexer has refused. */
    private String between(String gap) {
        return gap.stripLeading().startsWith("#") ? screen.paint(Ink.FAINT, gap) : gap;
    }

    private Ink ink(Token token) {
        return switch (token.kind()) {
            case NUMBER -> Ink.NUMBER;
            case STRING, FORMAT_START, FORMAT_TEXT, FORMAT_END -> Ink.STRING;
            case HOLE_START, HOLE_END, PREDICATE, SOFT_KEYWORD -> Ink.OBSERVER;
            case IDENTIFIER -> names.isBuiltin(token.text()) ? Ink.BUILTIN : Ink.NONE;
            default -> token.kind().isKeyword() ? Ink.KEYWORD : Ink.NONE;
        };
    }
}
