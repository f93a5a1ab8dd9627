package org.eigenscript.syntax;

import org.eigenscript.syntax.tree.Span;

/** A named text, one char per byte, that can quote its own lines in error reports. */
public final class Source {
    /** The columns that a tab adds to a line's indentation. Elsewhere a tab is one column. */
    public static final int TAB_WIDTH = 4;

    /** The name of a text that came from standard input. */
    public static final String STDIN = "<stdin>";

    /** Starts the name of a standard module that comes from the jar. No path on disk does. */
    public static final String BUNDLED = "<eigenscript>/";

    /** The most bytes of a line that an excerpt shows. */
    static final int MAX_EXCERPT = 200;

    private static final int GUTTER_WIDTH = 6;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    private final String name;
    private final String text;
    private final String file;

    private Source(String name, String text, String file) {
        this.file = file;
        this.name = name;
        this.text = text;
    }

    public static Source of(String name, String latin1Text) {
        return new Source(name, latin1Text, name);
    }

    /** The same text as a part of another, as that of an {@code eval} is of its caller. */
    public Source within(Source outer) {
        return new Source(name, text, outer.file);
    }

    /** The name of the outermost text that this one is a part of. */
    public String file() {
        return file;
    }

    public String name() {
        return name;
    }

    /** The text exactly as given, which is what the offsets of tokens and spans index. */
    public String text() {
        return text;
    }

    /** The offset at which line 1 starts, past any byte order mark. */
    public int firstOffset() {
        return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    }

    /** The text of a 1-based line without its ending, or "" when there is no such line. */
    public String line(int number) {
        int start = startOfLine(number);
        return start < 0 ? "" : text.substring(start, endOfLine(start));
    }

    /** The same without its indentation, cut to a length that can be read, and safe to print. */
    public String quote(int number) {
        String line = line(number).trim();
        return printable(line.substring(0, Math.min(line.length(), MAX_EXCERPT)));
    }

    /**
     * Two lines that quote a source line and put a caret under a 1-based column. The result is "" when there is nothing
     * to point at: no such line, {@link Span#NO_COLUMN}, or a column beyond the part of the line that is shown.
     */
    public String excerpt(int line, int column) {
        int start = startOfLine(line);
        if (start < 0 || column <= Span.NO_COLUMN) {
            return "";
        }
        int caret = start + indexOfColumn(line(line), column);
        return caret > endOfLine(start) ? "" : underline(caret, caret, caret);
    }

    /**
     * The same, with the text between two offsets underlined as far as it lies on the quoted line. If the line and
     * column are outside that text, the caret marks its start.
     */
    public String excerpt(int line, int column, int from, int to) {
        int start = startOfLine(line);
        int caret = start < 0 || column <= Span.NO_COLUMN ? from : start + indexOfColumn(line(line), column);
        return underline(caret < from || caret >= to ? from : caret, from, to);
    }

    /** Quotes the line of the caret. All three places are offsets. */
    String underline(int caret, int from, int to) {
        int start = lineStartAt(caret);
        int end = Math.min(endOfLine(start), start + MAX_EXCERPT);
        if (caret > end) {
            return "";
        }
        String number = Integer.toString(lineAt(caret));
        StringBuilder out = new StringBuilder();
        out.repeat(' ', Math.max(0, GUTTER_WIDTH - number.length())).append(number);
        int gutter = out.length();
        out.append(" | ").append(printable(text.substring(start, end))).append('\n');
        out.repeat(' ', gutter).append(" | ");
        boolean isIndent = true;
        for (int i = start; i <= caret || i < Math.min(to, end); i++) {
            char c = i < end ? text.charAt(i) : ' ';
            isIndent &= c == ' ' || c == '\t';
            if (i == caret) {
                out.append('^');
            } else if (!isContinuation(c)) {
                // Repeating the line's tabs aligns the marks at any tab stop.
                out.append(c == '\t' ? c : i < from || isIndent ? ' ' : '~');
            }
        }
        return out.append('\n').toString();
    }

    /** Whether a byte continues a UTF-8 character, and so takes no room on the screen. */
    static boolean isContinuation(char c) {
        return (c & 0xC0) == 0x80;
    }

    /** The text with a question mark for each byte that a terminal would take as a command. */
    static String printable(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            out.append((c < ' ' && c != '\t') || c == 0x7F ? '?' : c);
        }
        return out.toString();
    }

    /** The 1-based number of the line that holds an offset. */
    int lineAt(int offset) {
        int line = 1;
        for (int at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    /** The offset at which the line that holds an offset starts. */
    int lineStartAt(int offset) {
        return Math.max(firstOffset(), text.lastIndexOf('\n', offset - 1) + 1);
    }

    /** Which character of its line, from 1, is at an offset. */
    public int characterAt(int offset) {
        int character = 1;
        for (int at = lineStartAt(offset); at < Math.min(offset, text.length()); at++) {
            character += isContinuation(text.charAt(at)) ? 0 : 1;
        }
        return character;
    }

    private static int indexOfColumn(String line, int column) {
        int index = 0;
        int remaining = column - 1;
        while (remaining > 0 && index < line.length() && (line.charAt(index) == ' ' || line.charAt(index) == '\t')) {
            remaining -= line.charAt(index++) == '\t' ? TAB_WIDTH : 1;
        }
        return index + Math.max(0, remaining);
    }

    private int startOfLine(int number) {
        if (number < 1) {
            return -1;
        }
        int start = firstOffset();
        for (int line = 1; line < number; line++) {
            int newline = text.indexOf('\n', start);
            if (newline < 0) {
                return -1;
            }
            start = newline + 1;
        }
        return start;
    }

    private int endOfLine(int start) {
        int newline = text.indexOf('\n', start);
        int end = newline < 0 ? text.length() : newline;
        return end > start && text.charAt(end - 1) == '\r' ? end - 1 : end;
    }
}
