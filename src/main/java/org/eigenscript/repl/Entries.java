package org.eigenscript.repl;

import java.util.List;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** Decides, by parsing what has been typed, whether an entry is over. Texts are byte strings with no final newline. */
final class Entries {
    static final String SOURCE_NAME = "<repl>";

    private Entries() {}

    static boolean isComplete(String entry) {
        String text = Commands.codeOf(entry);
        String lastLine = text.substring(text.lastIndexOf('\n') + 1);
        // The empty line puts the end of input below every token, so an error's line tells whether more could mend it.
        Source source = Source.of(SOURCE_NAME, text + "\n\n");
        List<Token> tokens;
        try {
            tokens = Lexer.tokenize(source);
        } catch (SyntaxException e) {
            return !isOpenString(e) && (lastLine.isBlank() || !isInBlock(text, lastLine));
        }
        boolean endsInBlock = tokens.size() > 2 && tokens.get(tokens.size() - 2).kind() == TokenKind.DEDENT;
        try {
            Parser.parse(source);
            return !endsInBlock || lastLine.isBlank();
        } catch (SyntaxException e) {
            boolean wantsMore = e.line() > text.chars().filter(c -> c == '\n').count() + 1;
            if (wantsMore && openBrackets(tokens) > 0) {
                return false;
            }
            // A faulty block is read to its end, or the rest of it would run as entries of its own.
            return lastLine.isBlank() || !(wantsMore || isInBlock(text, lastLine));
        }
    }

    /** A hole that never closes is a slip; a string may well span lines. */
    private static boolean isOpenString(SyntaxException error) {
        return error.getMessage().startsWith("unterminated")
                && !error.getMessage().contains("expression");
    }

    private static boolean isInBlock(String text, String lastLine) {
        return text.length() > lastLine.length()
                && (Character.isWhitespace(lastLine.charAt(0))
                        || lastLine.stripTrailing().endsWith(":"));
    }

    private static int openBrackets(List<Token> tokens) {
        int open = 0;
        for (Token token : tokens) {
            open += bracketStep(token.kind());
        }
        return open;
    }

    /** One for an opening bracket, minus one for a closing one, and otherwise zero. */
    static int bracketStep(TokenKind kind) {
        return switch (kind) {
            case LEFT_PAREN, LEFT_BRACKET, LEFT_BRACE -> 1;
            case RIGHT_PAREN, RIGHT_BRACKET, RIGHT_BRACE -> -1;
            default -> 0;
        };
    }
}
