package org.eigenscript.tools.lint;

import org.eigenscript.syntax.SyntaxException;

/**
 * One thing that the linter has to say about a file. Its text is byte strings.
 *
 * @param line 1-based, or 0 for the file as a whole
 * @param column in characters and 1-based, or 0 for the file as a whole
 * @param excerpt for a syntax error, the lines that quote it and give advice; otherwise ""
 */
public record Finding(Code code, String file, int line, int column, String message, String excerpt) {
    public static Finding unreadable(String path, String message) {
        return new Finding(Code.UNREADABLE, path, 0, 0, message, "");
    }

    static Finding refusal(Code code, String file, SyntaxException error) {
        return new Finding(code, file, error.line(), error.character(), error.getMessage(), error.excerpt());
    }
}
