package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/** The reason a text is refused before it runs. Only the first fault is reported, so one typo gives one error. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A spaced em dash, as UTF-8 bytes. */
    static final String DASH = " \u00e2\u0080\u0094 ";

    /** The text at fault, between two offsets. */
    private record Place(Source source, int from, int to) {}

    private final int line;
    private final int column;
    private final String headline;
    private final String stage;
    private final transient @Nullable Place place;

    private SyntaxException(String label, String stage, int line, int column, String message, @Nullable Place place) {
        super(message, null, false, false);
        this.line = line;
        this.column = column;
        this.stage = stage;
        this.place = place;
        headline = label + " error line " + line + (column == Span.NO_COLUMN ? "" : ":" + column) + ": " + message;
    }

    /** A program that parses but cannot be compiled. */
    public static SyntaxException compile(int line, String message) {
        return new SyntaxException("Compile", "compile", line, Span.NO_COLUMN, message, null);
    }

    /** Text that does not split into tokens, between two offsets. */
    static SyntaxException lexical(Source source, int line, int from, int to, String message) {
        return new SyntaxException("Syntax", "parse", line, Span.NO_COLUMN, message, new Place(source, from, to));
    }

    /** A breach of the grammar that is known only by its line. */
    static SyntaxException parse(int line, String message) {
        return new SyntaxException("Parse", "parse", line, Span.NO_COLUMN, message, null);
    }

    /** A breach of the grammar at one token. The first line gives a column unless that is {@link Span#NO_COLUMN}. */
    static SyntaxException parse(Source source, Token token, int column, String message) {
        Place place = new Place(source, token.start(), token.end());
        return new SyntaxException("Parse", "parse", token.line(), column, message, place);
    }

    /** The message alone, without its place. */
    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    public int line() {
        return line;
    }

    /** 1-based, or {@link Span#NO_COLUMN}. */
    public int column() {
        return column;
    }

    /** How many errors {@link #report()} holds. */
    public int count() {
        return 1;
    }

    /** The diagnostic as it goes to stderr, one char per byte, ending in a newline. */
    public String report() {
        return headline + "\n" + excerpt()
                + (place == null ? "" : "  in " + place.source().name() + ":" + line + "\n");
    }

    /** The offset of the fault, or -1 if that is unknown or not on {@link #line}: the blame stands still across strings that span lines. */
    private int caret() {
        if (place == null) {
            return -1;
        }
        Source source = place.source();
        int caret = Math.max(
                source.firstOffset(), Math.min(place.from(), source.text().length()));
        return source.lineAt(caret) == line ? caret : -1;
    }

    /** The offset at which the text at fault starts, or -1 if only the line is known. */
    public int start() {
        return caret();
    }

    /** The offset just past the text at fault, or -1 if only the line is known. */
    public int end() {
        return place == null || caret() < 0 ? -1 : Math.max(caret(), place.to());
    }

    /** How the line would be written in this language, if it looks like another; otherwise null. */
    public @Nullable String advice() {
        int caret = caret();
        if (place == null || caret < 0 || place.source().text().indexOf('\0') >= 0) {
            return null;
        }
        String text = place.source().line(line);
        return ForeignSyntax.inLine(text, Math.min(caret - place.source().lineStartAt(caret), text.length()));
    }

    /** Which character of its line, from 1, the fault is at; 1 if only the line is known. */
    public int character() {
        return place == null || caret() < 0 ? 1 : place.source().characterAt(caret());
    }

    /** The quoted line and any advice, or "". Binary data is not for quoting. */
    public String excerpt() {
        int caret = caret();
        if (place == null || caret < 0 || place.source().text().indexOf('\0') >= 0) {
            return "";
        }
        return place.source().underline(caret, caret, place.to()) + ForeignSyntax.helpLine(advice());
    }

    /** The line that follows the report when a script is abandoned, one char per byte, without a newline. */
    public String summary() {
        return count() + " " + stage + " error(s)" + DASH + "aborting";
    }
}
