package org.eigenscript.builtins.csv;

import static org.eigenscript.vm.library.Builtin.Effect.READS;
import static org.eigenscript.vm.library.Param.Type.DICT;
import static org.eigenscript.vm.library.Param.Type.LIST;
import static org.eigenscript.vm.library.Param.Type.STRING;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.builtins.csv.CsvColumn.Wanted;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.builtins.support.Sizes;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** What the module {@code _csv} is built on. It has checked the options, and passes "" or 0 for one that was not given. */
final class CsvBuiltins {
    static final int MAX_FIELDS = 1 << 20;

    private CsvBuiltins() {}

    @Builtin(name = "_csv_parse_rows", doc = "The records of a text, each a list of strings.", effect = READS)
    static long rows(Caller caller, String path, @Param(STRING) long text, String separator, double firstLine) {
        Heap heap = caller.heap();
        long rows = Numbers.heldList(caller, 0);
        try {
            for (CsvScanner record = scanner(heap, text, separator, firstLine); record.next(); ) {
                Sizes.requireRoom(heap, 0);
                long row = Numbers.addRow(heap, rows, record.width());
                for (int field = 0; field < record.width(); field++) {
                    Lists.addToFresh(heap, row, record.string(field));
                }
            }
        } catch (CsvFault | OutOfMemoryError fault) {
            throw failure(caller, path, fault);
        }
        return heap.retain(rows);
    }

    @Builtin(name = "_csv_parse_table", doc = "The records under a header, each a dict.", effect = READS)
    static long table(
            Caller caller,
            String path,
            @Param(STRING) long text,
            String separator,
            double firstLine,
            String decimal,
            @Param(DICT) long types) {
        Heap heap = caller.heap();
        Map<String, Wanted> wanted = wanted(types);
        try {
            CsvScanner header = scanner(heap, text, separator, firstLine);
            if (separator.isEmpty() && CsvTable.isOneColumn(header)) {
                header = header.fork(CsvScanner.NO_SEPARATOR);
            } else if (firstLine == 0) {
                header = CsvHeader.find(header);
            }
            return header.next()
                    ? heap.retain(new CsvTable(header, wanted, decimal).heldRows(heap))
                    : Lists.create(heap, 0);
        } catch (CsvFault | OutOfMemoryError fault) {
            throw failure(caller, path, fault);
        }
    }

    private static Map<String, Wanted> wanted(long types) {
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        for (int position = 0; position < Dicts.end(types); position++) {
            long name = Dicts.keyAt(types, position);
            if (Value.isString(name)) {
                long type = Dicts.valueAt(types, position);
                wanted.put(
                        Strings.text(name),
                        Value.isString(type) && Strings.text(type).equals("num") ? Wanted.NUMBER : Wanted.TEXT);
            }
        }
        return wanted;
    }

    private static CsvScanner scanner(Heap heap, long text, String separator, double firstLine) {
        CsvScanner start = new CsvScanner(heap, Strings.bytes(text), 0, 1, CsvScanner.NO_SEPARATOR);
        start.skipTo((int) firstLine);
        return CsvSeparator.choose(start, separator);
    }

    private static ScriptError failure(Caller caller, String path, Throwable fault) {
        return fault instanceof CsvFault
                ? caller.thrown(caller.hold(Strings.of(caller.heap(), path + ": " + fault.getMessage())))
                : ScriptError.limit("not enough memory to read '" + path + "'");
    }

    @Builtin(name = "_csv_format", doc = "The text of a list of rows.", effect = READS)
    static long format(
            Caller caller,
            @Param(value = LIST, error = "write_csv: rows must be a list (got {type})") long rows,
            String separator,
            double guardsText,
            double isTable) {
        return new CsvWriter(caller, separator.isEmpty() ? ',' : separator.charAt(0), guardsText != 0, isTable != 0)
                .write(rows);
    }
}
