package org.eigenscript.builtins.csv;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.ops.TextBuffer;
import org.eigenscript.vm.ops.ValueText;

/** Writes rows so that this package's readers give them back, and so that a spreadsheet runs none of their text. */
final class CsvWriter {
    /** Every separator is among them, so that a reader cannot mistake another for the file's. */
    private static final String SPECIAL = CsvSeparator.CANDIDATES + "\"\r\n";

    private static final String BYTE_ORDER_MARK = Bytes.fromPlatform("\uFEFF");

    private final Caller caller;
    private final TextBuffer out;
    private final char separator;
    private final boolean guardsText;
    private final boolean isTable;

    /** @param isTable whether a header comes first, and a string of digits under it must not read back as a number */
    CsvWriter(Caller caller, char separator, boolean guardsText, boolean isTable) {
        this.caller = caller;
        this.separator = separator;
        this.guardsText = guardsText;
        this.isTable = isTable;
        out = new TextBuffer(caller.heap());
    }

    static boolean needsQuotes(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (SPECIAL.indexOf(cell.charAt(i)) >= 0) {
                return true;
            }
        }
        return cell.startsWith(" ")
                || cell.endsWith(" ")
                || cell.startsWith("sep=")
                || cell.startsWith(BYTE_ORDER_MARK);
    }

    /** Whether a record has quotes around text that this class would write without them. */
    static boolean hasNeedlessQuotes(CsvScanner record, boolean isHeader) {
        for (int field = 0; field < record.width(); field++) {
            if (record.isQuoted(field) && !record.isEmpty(field)) {
                String cell = record.cell(field);
                if (!needsQuotes(cell)
                        && cell.indexOf(record.separator()) < 0
                        && (isHeader || !NumberCell.isNumber(cell))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The text of a list of rows, as an owned string. */
    long write(long rows) {
        if (CsvSeparator.CANDIDATES.indexOf(separator) < 0) {
            out.add("sep=" + separator + "\n");
        }
        for (int index = 0; index < Lists.size(rows); index++) {
            out.checkStop();
            if (index > 0) {
                out.addByte('\n');
            }
            writeRow(Lists.get(rows, index), index);
        }
        return out.string();
    }

    private void writeRow(long row, int index) {
        if (!Value.isList(row) && !Value.isBuffer(row)) {
            throw ScriptError.type("write_csv: row " + index + " must be a list (got " + Value.typeName(row) + ")");
        }
        int start = out.length();
        int width = Value.isList(row) ? Lists.size(row) : Buffers.length(row);
        for (int field = 0; field < width; field++) {
            caller.heap().checkStop(field);
            if (field > 0) {
                out.addByte(separator);
            }
            long cell = Value.isList(row) ? Lists.get(row, field) : Value.of(Buffers.get(row, field));
            if (Value.isDouble(cell)) {
                out.addNumber(Value.number(cell));
            } else if (isTable && index == 0 && Value.isString(cell) && Strings.length(cell) == 0) {
                // Unlike a stray separator, this is a column.
                out.add("\"\"");
            } else if (cell != Value.NULL) {
                writeText(Value.isString(cell) ? Strings.text(cell) : ValueText.of(caller, cell), isTable && index > 0);
            }
        }
        // Separators alone would read as a blank row.
        if (out.length() - start < width) {
            out.truncate(start);
            out.add("\"\"" + String.valueOf(separator).repeat(width - 1));
        }
    }

    private void writeText(String text, boolean isTyped) {
        boolean isGuarded = guardsText
                && (TextGuard.isFormula(text)
                        || TextGuard.isOn(text)
                        || (isTyped && TextGuard.isNumberWithComma(text)));
        String cell = isGuarded ? TextGuard.MARK + text : text;
        if (needsQuotes(cell) || cell.indexOf(separator) >= 0 || (isTyped && NumberCell.isNumber(cell))) {
            out.addByte('"');
            out.add(cell.replace("\"", "\"\""));
            out.addByte('"');
        } else {
            out.add(cell);
        }
    }
}
