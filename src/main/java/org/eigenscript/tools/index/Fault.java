package org.eigenscript.tools.index;

import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.jspecify.annotations.Nullable;

/** A syntax error, between two offsets. Its text is byte strings. */
public record Fault(
        int start, int end, String message, @Nullable String advice) {

    /** The error in a part of a text, which starts at an offset. */
    static Fault of(SyntaxException error, Source part, int offset) {
        int start = error.start();
        int end = error.end();
        if (start < 0) {
            start = 0;
            for (int line = 1; line < error.line(); line++) {
                start = part.text().indexOf('\n', start) + 1;
            }
            // The cause may lie on any line from there on, as after a missing quote.
            end = part.text().length();
        }
        return new Fault(offset + start, offset + end, error.getMessage(), error.advice());
    }

    /** The same, moved back to the last code of a statement if it lies in the blank lines and comments after that. */
    Fault within(String text, int from, int to) {
        if (start < to) {
            return this;
        }
        int last = to;
        for (int line = to; line > from; last = line - 1) {
            line = Math.max(from, text.lastIndexOf('\n', last - 1) + 1);
            String code = text.substring(line, last).stripTrailing();
            if (!code.isEmpty() && !code.stripLeading().startsWith("#")) {
                return new Fault(line + code.length(), line + code.length(), message, advice);
            }
        }
        return this;
    }
}
