package org.eigenscript.syntax;

/** Guesses which habit from another language left a stray token after a complete statement. */
final class Hints {
    private Hints() {}

    /** Advice on {@code extra}, which follows a statement that runs from {@code first} to {@code last}. */
    static String afterStatement(Token first, Token last, Token extra) {
        if (extra.kind() == TokenKind.ARROW) {
            return "lambda parameters need parentheses: (x) => ...";
        }
        if (last.kind() == TokenKind.IDENTIFIER) {
            String name = last.text();
            if (extra.kind() == TokenKind.LEFT_PAREN || extra.kind() == TokenKind.FORMAT_START) {
                return "calls use 'of', not parentheses: write " + name + " of x (or " + name
                        + " of [a, b] for several arguments)";
            }
            if (extra.kind() == TokenKind.IDENTIFIER && first.start() == last.start()) {
                return name.equals("def")
                        ? "function definitions are written 'define " + extra.text() + "(...) as:'"
                        : "'" + name + "' is not a statement keyword; a call is written '" + name + " of "
                                + extra.text() + "', and check the name for typos";
            }
        }
        return "one statement per line";
    }
}
