package org.eigenscript.builtins.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.ops.ValueText;

/** A data frame, which is a list with a dict for each row. */
final class Table {
    private final Call call;
    private final long rows;

    /** Each column's first cell that is not null, borrowed; or null. */
    private final Map<String, Long> firstCells = new LinkedHashMap<>();

    private final Map<String, Long> keys = new HashMap<>();

    static boolean is(long value) {
        return Value.isList(value) && Lists.size(value) > 0 && Value.isDict(Lists.get(value, 0));
    }

    Table(Call call, long rows) {
        this.call = call;
        this.rows = rows;
        // The key at each place of an earlier row, once its column is known to have a value.
        long[] settled = new long[0];
        for (int index = 0; index < size(); index++) {
            long row = row(index);
            if (Dicts.end(row) > settled.length) {
                settled = Arrays.copyOf(settled, Dicts.end(row));
            }
            for (int position = 0; position < settled.length && position < Dicts.end(row); position++) {
                long key = Dicts.keyAt(row, position);
                if (key != Value.UNBOUND && key != settled[position] && note(key, Dicts.valueAt(row, position))) {
                    settled[position] = key;
                }
            }
        }
    }

    /** Returns whether the column has a value by now. */
    private boolean note(long key, long cell) {
        String name = Strings.text(key);
        keys.putIfAbsent(name, key);
        boolean hadValue = firstCells.getOrDefault(name, Value.NULL) != Value.NULL;
        if (!hadValue) {
            firstCells.put(name, cell);
        }
        return hadValue || cell != Value.NULL;
    }

    int size() {
        return Lists.size(rows);
    }

    private long row(int index) {
        call.heap().checkStop(index);
        long row = Lists.get(rows, index);
        if (!Value.isDict(row)) {
            throw call.wrongType("row " + index + " of the table", "a dict", row);
        }
        return row;
    }

    /** The columns whose first value is a number. */
    List<String> numericColumns() {
        List<String> names = new ArrayList<>();
        for (Map.Entry<String, Long> column : firstCells.entrySet()) {
            if (Value.isNumber(column.getValue())) {
                names.add(column.getKey());
            }
        }
        return names;
    }

    private long key(String column) {
        Long key = keys.get(column);
        if (key == null) {
            throw call.unknown("column", column, new ArrayList<>(firstCells.keySet()));
        }
        return key;
    }

    double[] numbers(String column) {
        long key = key(column);
        String subject = "column '" + column + "'";
        double[] numbers = new double[size()];
        for (int index = 0; index < numbers.length; index++) {
            long cell = Dicts.get(row(index), key);
            if (Value.isString(cell)) {
                throw textInstead(subject, index, Strings.text(cell));
            }
            numbers[index] = Samples.number(call, subject, index, cell);
        }
        return numbers;
    }

    /** One stray cell makes text of a whole column of a CSV file, so the first text may look like a number. */
    private ScriptError textInstead(String subject, int index, String text) {
        String advice = text.matches("\\d+[-/]\\d+[-/]\\d+.*|\\d\\d?\\.\\d\\d?\\.\\d{4}.*")
                ? "there is no axis of dates, so leave the column out to draw the rows in order"
                : "data.df_from_csv reads a column as numbers, or names the cell that is none, if its option 'types' says \"num\"";
        return ScriptError.type(
                call.function() + ": " + subject + " must hold numbers, and item " + index + " is text; " + advice);
    }

    /** Each cell as {@code print} shows it. */
    List<String> texts(String column) {
        long key = key(column);
        List<String> texts = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            long cell = Dicts.get(row(index), key);
            texts.add(Value.isString(cell) ? Strings.text(cell) : ValueText.of(call.caller(), cell));
        }
        return texts;
    }
}
