package org.eigenscript.tools.format;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.syntax.Source;

/**
 * One line's share of the text between two tokens.
 *
 * @param width the columns of white space before the comment
 * @param comment the tidied comment, or "" when there is none
 * @param ending the line's own ending, or "" for the line on which the gap stops
 */
record GapLine(int width, String comment, String ending) {
    static List<GapLine> split(String gap) {
        List<GapLine> lines = new ArrayList<>();
        int start = 0;
        for (int feed = gap.indexOf('\n'); feed >= 0; feed = gap.indexOf('\n', start)) {
            lines.add(of(gap.substring(start, feed), gap.startsWith("\r", feed - 1) ? "\r\n" : "\n"));
            start = feed + 1;
        }
        lines.add(of(gap.substring(start), ""));
        return lines;
    }

    private static GapLine of(String text, String ending) {
        int width = 0;
        int start = 0;
        for (; start < text.length() && isSpace(text.charAt(start)); start++) {
            width += text.charAt(start) == '\t' ? Source.TAB_WIDTH : 1;
        }
        int end = text.length();
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return new GapLine(width, spaced(text.substring(start, end)), ending);
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\r';
    }

    /** Only words move away from the mark, so a shebang and a ruled line stay as they are. */
    private static String spaced(String comment) {
        return comment.length() > 1 && Character.isLetterOrDigit(comment.charAt(1))
                ? "# " + comment.substring(1)
                : comment;
    }

    boolean isBlank() {
        return comment.isEmpty();
    }
}
