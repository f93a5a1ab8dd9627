package org.eigenscript.tools.lsp;

import java.util.Arrays;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Converts between offsets in a text of UTF-8 bytes and the protocol's lines and UTF-16 units. */
final class Positions {
    private static final int FIRST_CONTINUATION = 0x80;
    private static final int FIRST_LEAD = 0xC0;

    /** A character that starts with this byte or a later one takes two units. */
    private static final int FIRST_LEAD_OF_FOUR = 0xF0;

    private final String text;
    private int[] lineStarts = new int[64];
    private int lines = 1;

    // The last answer, from which the next on the same line goes on. A very long line is then walked once.
    private int lastOffset;
    private int lastCharacter;

    /** @param start where the first line starts: past a byte order mark, which an editor does not count in a file that it reads */
    Positions(String text, int start) {
        this.text = text;
        lineStarts[0] = start;
        lastOffset = start;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                if (lines == lineStarts.length) {
                    lineStarts = Arrays.copyOf(lineStarts, 2 * lines);
                }
                lineStarts[lines++] = i + 1;
            }
        }
    }

    private static int unitsOf(char lead) {
        return lead < FIRST_CONTINUATION ? 1 : lead < FIRST_LEAD ? 0 : lead < FIRST_LEAD_OF_FOUR ? 1 : 2;
    }

    int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts, 0, lines, offset);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** The end of the text for a line beyond it. */
    int startOf(int line) {
        return line < lines ? lineStarts[Math.max(0, line)] : text.length();
    }

    /** The offset of a line's ending. */
    int endOf(int line) {
        int end = startOf(line + 1);
        while (end > startOf(line) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }

    int characterOf(int offset) {
        int start = lineStarts[lineOf(offset)];
        if (lastOffset < start || lastOffset > offset) {
            lastOffset = start;
            lastCharacter = 0;
        }
        for (; lastOffset < offset; lastOffset++) {
            lastCharacter += unitsOf(text.charAt(lastOffset));
        }
        return lastCharacter;
    }

    Position position(int offset) {
        return new Position(lineOf(offset), characterOf(offset));
    }

    Range range(int start, int end) {
        return new Range(position(start), position(end));
    }

    /** A position beyond the end of its line stands for that end. */
    int offset(Position position) {
        int at = startOf(position.getLine());
        int end = endOf(position.getLine());
        for (int units = 0; at < end && (units < position.getCharacter() || unitsOf(text.charAt(at)) == 0); at++) {
            units += unitsOf(text.charAt(at));
        }
        return at;
    }
}
