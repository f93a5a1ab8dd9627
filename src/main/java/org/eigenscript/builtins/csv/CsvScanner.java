package org.eigenscript.builtins.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Strings;

/**
 * Steps through the records of a text, and knows where the fields of the current one lie. Blank records are passed over, and
 * unquoted fields trimmed. A field past the last reads as empty.
 */
final class CsvScanner {
    /** No byte equals it, so each record is one field. */
    static final int NO_SEPARATOR = 256;

    private static final int QUOTED = 1;
    private static final int HAS_DOUBLED_QUOTES = 2;

    /** A field's start, its end and its flags. */
    private static final int SLOTS = 3;

    final byte[] text;
    private final Heap heap;
    private final int separator;
    private int at;
    private int lineAhead;
    private int line;
    private int width;
    private int[] fields = new int[SLOTS * 16];

    /** Stands before the record at a place in the text, which is on a line. */
    CsvScanner(Heap heap, byte[] text, int at, int line, int separator) {
        this.heap = heap;
        this.text = text;
        this.at = at;
        this.lineAhead = line;
        this.separator = separator;
    }

    /** Another scanner, which stands before this one's next record. */
    CsvScanner fork() {
        return fork(separator);
    }

    CsvScanner fork(int otherSeparator) {
        return new CsvScanner(heap, text, at, lineAhead, otherSeparator);
    }

    int separator() {
        return separator;
    }

    /** The line after the current record. */
    int lineAhead() {
        return lineAhead;
    }

    /** Passes over the lines before one, whatever they hold. */
    void skipTo(int firstLine) {
        while (lineAhead < firstLine && at < text.length) {
            heap.checkStop(at);
            if (isLineBreak(text[at])) {
                passLineBreak();
            } else {
                at++;
            }
        }
    }

    /** Moves to the next record, and returns whether there is one. */
    boolean next() {
        while (at < text.length) {
            heap.checkStop();
            line = lineAhead;
            width = 0;
            boolean hasContent = readField();
            while (at < text.length && text[at] == separator) {
                at++;
                hasContent |= readField();
            }
            if (at < text.length) {
                passLineBreak();
            }
            if (hasContent) {
                return true;
            }
        }
        return false;
    }

    private void passLineBreak() {
        at += text[at] == '\r' && at + 1 < text.length && text[at + 1] == '\n' ? 2 : 1;
        lineAhead++;
    }

    private static boolean isLineBreak(int code) {
        return code == '\n' || code == '\r';
    }

    private boolean isPadding(int code) {
        return (code == ' ' || code == '\t') && code != separator;
    }

    private void skipPadding() {
        while (at < text.length && isPadding(text[at])) {
            at++;
        }
    }

    /** Returns whether the field has text or quotes. */
    private boolean readField() {
        skipPadding();
        if (at < text.length && text[at] == '"') {
            readQuotedField();
            return true;
        }
        int start = at;
        int end = start;
        while (end < text.length && text[end] != separator && text[end] != '\n' && text[end] != '\r') {
            end++;
        }
        at = end;
        while (end > start && isPadding(text[end - 1])) {
            end--;
        }
        add(start, end, 0);
        return end > start;
    }

    private void readQuotedField() {
        int opened = lineAhead;
        int start = ++at;
        int flags = QUOTED;
        while (true) {
            if (at == text.length) {
                throw new CsvFault(opened, "the quote that opens field " + (width + 1) + " is never closed");
            }
            if (isLineBreak(text[at])) {
                passLineBreak();
            } else if (text[at++] == '"') {
                if (at == text.length || text[at] != '"') {
                    break;
                }
                flags |= HAS_DOUBLED_QUOTES;
                at++;
            }
        }
        add(start, at - 1, flags);
        skipPadding();
        if (at < text.length && text[at] != separator && !isLineBreak(text[at])) {
            throw new CsvFault(
                    lineAhead,
                    "text follows the closing quote of field " + width + "; write a quote inside a field twice");
        }
    }

    private void add(int start, int end, int flags) {
        int slot = SLOTS * width++;
        if (slot == fields.length) {
            if (slot >= SLOTS * CsvBuiltins.MAX_FIELDS) {
                throw new CsvFault(line, "there are too many fields (the limit is " + CsvBuiltins.MAX_FIELDS + ")");
            }
            fields = Arrays.copyOf(fields, slot * 2);
        }
        fields[slot] = start;
        fields[slot + 1] = end;
        fields[slot + 2] = flags;
    }

    /** The line on which the record starts. */
    int line() {
        return line;
    }

    /** The number of its fields. */
    int width() {
        return width;
    }

    int start(int field) {
        return field < width ? fields[SLOTS * field] : 0;
    }

    int end(int field) {
        return field < width ? fields[SLOTS * field + 1] : 0;
    }

    private boolean has(int field, int flag) {
        return field < width && (fields[SLOTS * field + 2] & flag) != 0;
    }

    boolean isEmpty(int field) {
        return start(field) == end(field);
    }

    boolean isQuoted(int field) {
        return has(field, QUOTED);
    }

    /** What a field stands for: its text without the quoting, and without a {@link TextGuard}. */
    String cell(int field) {
        String raw = new String(text, start(field), end(field) - start(field), ISO_8859_1);
        String cell = has(field, HAS_DOUBLED_QUOTES) ? raw.replace("\"\"", "\"") : raw;
        return TextGuard.isOn(cell) ? cell.substring(1) : cell;
    }

    /** The same, as an owned string. */
    long string(int field) {
        int start = start(field);
        int length = end(field) - start;
        boolean isPlain = length == 0 || (text[start] != TextGuard.MARK && !has(field, HAS_DOUBLED_QUOTES));
        return isPlain ? Strings.of(heap, text, start, length) : Strings.of(heap, cell(field));
    }
}
