package org.eigenscript.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point from source text to syntax tree. */
public final class Parser {
    /** The most nodes on any path from a top-level statement down to a leaf. Parentheses count as levels too. */
    public static final int MAX_DEPTH = DepthLimit.MAX;

    /** The most parameters of one function. */
    public static final int MAX_PARAMETERS = 255;

    private Parser() {}

    /**
     * The top-level statements of a source.
     *
     * @throws SyntaxException at the first error
     */
    public static List<Stmt> parse(Source source) {
        return parse(source, null);
    }

    /** The same, running a check for each token, which may throw. */
    public static List<Stmt> parse(Source source, @Nullable Runnable stopCheck) {
        return new StatementParser(new TokenCursor(source, stopCheck)).program();
    }
}
