package org.eigenscript.tools.lint;

import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/**
 * One thing that the linter has to say about a file. Its text is byte strings.
 *
 * @param line 1-based, or 0 for the file as a whole
 * @param column in characters and 1-based, or 0 for the file as a whole
 * @param excerpt for a syntax error, the lines that quote it and give advice; otherwise ""
 * @param span the node that a rule is about
 */
public record Finding(
        Code code,
        String file,
        int line,
        int column,
        String message,
        String excerpt,
        @Nullable Span span) {
    public static Finding unreadable(String path, String message) {
        return new Finding(Code.UNREADABLE, path, 0, 0, message, "", null);
    }

    static Finding refusal(Code code, String file, SyntaxException error) {
        return new Finding(code, file, error.line(), error.character(), error.getMessage(), error.excerpt(), null);
    }
}
