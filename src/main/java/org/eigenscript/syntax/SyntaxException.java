package org.eigenscript.syntax;

/** The reason a text is refused before it runs. Only the first fault is reported, so one typo gives one error. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A spaced em dash, as UTF-8 bytes. */
    static final String DASH = " \u00e2\u0080\u0094 ";

    private final int line;
    private final String report;
    private final String stage;

    private SyntaxException(String label, String stage, int line, int column, String message, String excerpt) {
        super(message, null, false, false);
        this.line = line;
        this.stage = stage;
        String place = column == Span.NO_COLUMN ? Integer.toString(line) : line + ":" + column;
        this.report = label + " error line " + place + ": " + message + "\n" + excerpt;
    }

    /** A program that parses but cannot be compiled. */
    public static SyntaxException compile(int line, String message) {
        return new SyntaxException("Compile", "compile", line, Span.NO_COLUMN, message, "");
    }

    /** Text that does not split into tokens. */
    static SyntaxException lexical(int line, String message) {
        return new SyntaxException("Syntax", "parse", line, Span.NO_COLUMN, message, "");
    }

    /** A breach of the grammar that is known only by its line. */
    static SyntaxException parse(int line, String message) {
        return new SyntaxException("Parse", "parse", line, Span.NO_COLUMN, message, "");
    }

    /** A breach of the grammar at one token, which the report points at. */
    static SyntaxException parse(Source source, Token token, String message) {
        String excerpt = source.excerpt(token.line(), token.column());
        return new SyntaxException("Parse", "parse", token.line(), token.column(), message, excerpt);
    }

    /** The message alone, without its place. */
    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    public int line() {
        return line;
    }

    /** How many errors {@link #report()} holds. */
    public int count() {
        return 1;
    }

    /** The diagnostic as it goes to stderr, one char per byte, ending in a newline. */
    public String report() {
        return report;
    }

    /** The line that follows the report when a script is abandoned, one char per byte, without a newline. */
    public String summary() {
        return count() + " " + stage + " error(s)" + DASH + "aborting";
    }
}
