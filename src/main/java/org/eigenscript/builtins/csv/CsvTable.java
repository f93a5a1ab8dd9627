package org.eigenscript.builtins.csv;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.builtins.csv.CsvColumn.Wanted;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;

/** Reads a header and the records under it as a list of dicts. One pass settles the columns' types, and a second makes the rows. */
final class CsvTable {
    private final CsvScanner header;
    private final List<CsvColumn> columns = new ArrayList<>();
    private final int blankName;
    private int rows;

    /** Whether quotes stand where nothing needs them, around other text than numbers. Then they say nothing of a cell's type. */
    private boolean quotesFreely;

    /** @param header stands on the header */
    CsvTable(CsvScanner header, Map<String, Wanted> types, String decimal) {
        this.header = header;
        blankName = CsvHeader.blankName(header);
        Set<String> names = new HashSet<>();
        for (int field = 0; field < header.width(); field++) {
            String name = header.cell(field);
            // A first column of row labels often has no name.
            if (!name.isEmpty() || field == blankName || (field == 0 && hasLabels())) {
                if (!names.add(name)) {
                    throw new CsvFault("the header on line " + header.line() + " has two columns named '" + name + "'");
                }
                columns.add(new CsvColumn(name, field, types.getOrDefault(name, Wanted.ANY), decimal));
            }
        }
        for (String name : types.keySet()) {
            if (!names.contains(name)) {
                throw new CsvFault("the header on line " + header.line() + " has no column named '" + name + "'");
            }
        }
        survey();
    }

    /** Whether the records are one column with decimal commas, which a comma as the separator would cut in two. */
    static boolean isOneColumn(CsvScanner start) {
        CsvScanner fields = start.fork();
        if (start.separator() != ',' || !fields.next() || fields.width() > 1) {
            return false;
        }
        CsvScanner lines = fields.fork(CsvScanner.NO_SEPARATOR);
        while (fields.next()) {
            if (fields.isQuoted(0)
                    || !lines.next()
                    || !(NumberCell.isNumber(lines.cell(0)) || NumberCell.isMissing(lines.cell(0)))) {
                return false;
            }
        }
        return true;
    }

    private boolean hasLabels() {
        for (CsvScanner records = header.fork(); records.next(); ) {
            if (!records.isEmpty(0)) {
                return true;
            }
        }
        return false;
    }

    private void survey() {
        noteQuotes(header);
        for (CsvScanner record = header.fork(); record.next(); rows++) {
            for (int field = 1; field < record.width(); field++) {
                if (header.isEmpty(field) && field != blankName && !record.isEmpty(field)) {
                    throw new CsvFault(
                            record.line(),
                            "field " + (field + 1) + " has no name in the header on line " + header.line()
                                    + "; quote a field that holds '" + (char) (header.separator() & 0xFF)
                                    + "', or pass the header's line as \"first_line\" if a title stands above it");
                }
            }
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).see(record);
            }
            noteQuotes(record);
        }
        boolean hasPoint = false;
        boolean hasComma = false;
        for (CsvColumn column : columns) {
            column.chooseType(!quotesFreely);
            hasPoint |= column.proves('.');
            hasComma |= column.proves(',');
        }
        for (CsvColumn column : columns) {
            if (column.isAmbiguous()) {
                column.useMark(markOf(column, hasPoint, hasComma));
            }
        }
    }

    private void noteQuotes(CsvScanner record) {
        quotesFreely = quotesFreely || CsvWriter.hasNeedlessQuotes(record, record == header);
    }

    /** The decimal mark of a column that does not show it, from those that other columns prove and from the separator. */
    private char markOf(CsvColumn column, boolean hasPoint, boolean hasComma) {
        boolean isCommaSeparated = header.separator() == ',' && header.width() > 1;
        if (isCommaSeparated ? hasPoint || !hasComma : hasPoint != hasComma) {
            return hasPoint || isCommaSeparated ? '.' : ',';
        }
        if (!hasComma && header.separator() != ';' && column.looksPrinted()) {
            return '.';
        }
        throw column.ambiguity();
    }

    /** The list of rows, which the heap holds. */
    long heldRows(Heap heap) {
        long blank = heap.hold(Dicts.create(heap, columns.size()));
        for (CsvColumn column : columns) {
            Dicts.putField(heap, blank, column.name, Value.NULL);
        }
        long list = heap.hold(Lists.create(heap, rows));
        for (CsvScanner record = header.fork(); record.next(); ) {
            Sizes.requireRoom(heap, 0);
            long row = Dicts.copy(heap, blank);
            Lists.addToFresh(heap, list, row);
            for (int i = 0; i < columns.size(); i++) {
                Dicts.setAt(heap, row, i, columns.get(i).read(record));
            }
        }
        return list;
    }
}
