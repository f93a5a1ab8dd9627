package org.eigenscript.builtins.plot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Observer;
import org.eigenscript.platform.Bytes;
import org.eigenscript.plot.Series;
import org.jspecify.annotations.Nullable;

/** Finds the series in whatever a script gives as data. Names are byte strings until they are in a {@link Series}. */
final class SeriesReader {
    private static final int MOST_SERIES = 100;
    private static final List<String> PARTS = List.of("x", "y", "style");

    private final Call call;
    private final boolean areJoined;
    private final List<Series> series = new ArrayList<>();
    private double @Nullable [] x;
    private String xName = "x";
    private String valueName = "";

    SeriesReader(Call call, boolean areJoined) {
        this.call = call;
        this.areJoined = areJoined;
    }

    /**
     * @param xs the x values of every series, or null
     * @param xColumn the column that holds them, or empty
     * @param columns those to draw; none for all
     * @param by the column whose values divide a table's rows into series, or empty
     */
    List<Series> read(long xs, long data, String xColumn, List<String> columns, String by) {
        if (xs != Value.NULL) {
            if (!xColumn.isEmpty()) {
                throw call.wrongValue("the x values are given twice, as an argument and as option 'x'");
            }
            x = flat("x", xs);
        }
        if (Table.is(data)) {
            readTable(new Table(call, data), xColumn, columns, by);
        } else if (!by.isEmpty() && !isEmptyList(data)) {
            throw call.wrongValue("option 'by' needs a table, which is a list of dicts");
        } else if (Value.isDict(data) && !Observer.isSnapshot(call.heap(), data)) {
            readDict(data, xColumn, columns);
        } else if ((!xColumn.isEmpty() || !columns.isEmpty()) && !isEmptyList(data)) {
            throw call.wrongValue("only a table or a dict has columns to name, and the data is neither");
        } else {
            readOne("", data);
        }
        return series;
    }

    /** The name of the column that all the values came from, if they did. */
    String valueName() {
        return Bytes.toPlatform(valueName);
    }

    private static boolean isEmptyList(long value) {
        return Value.isList(value) && Lists.size(value) == 0;
    }

    private void readTable(Table table, String xColumn, List<String> named, String by) {
        if (!xColumn.isEmpty()) {
            x = table.numbers(xColumn);
        }
        List<String> columns = new ArrayList<>(named);
        if (named.isEmpty()) {
            columns.addAll(table.numericColumns());
            columns.removeAll(List.of(xColumn, by));
        }
        if (columns.isEmpty()) {
            throw call.wrongValue("the table has no column of numbers to draw");
        }
        valueName = columns.size() == 1 ? columns.getFirst() : "";
        Map<String, BitSet> groups = by.isEmpty() ? Map.of() : groups(table.texts(by));
        for (String column : columns) {
            double[] y = table.numbers(column);
            requireLength("the table", x, y);
            if (by.isEmpty()) {
                add(valueName.isEmpty() ? column : "", x, y, areJoined);
            }
            for (Map.Entry<String, BitSet> group : groups.entrySet()) {
                String name = valueName.isEmpty() ? column + ", " + group.getKey() : group.getKey();
                add(name, x == null ? null : picked(x, group.getValue()), picked(y, group.getValue()), areJoined);
            }
        }
    }

    private Map<String, BitSet> groups(List<String> cells) {
        Map<String, BitSet> groups = new LinkedHashMap<>();
        for (int row = 0; row < cells.size(); row++) {
            groups.computeIfAbsent(cells.get(row), _ -> new BitSet()).set(row);
            requireRoomFor(groups.size());
        }
        return groups;
    }

    private static double[] picked(double[] numbers, BitSet rows) {
        double[] picked = new double[rows.cardinality()];
        for (int i = 0, row = -1; i < picked.length; i++) {
            row = rows.nextSetBit(row + 1);
            picked[i] = numbers[row];
        }
        return picked;
    }

    private void readDict(long dict, String xColumn, List<String> named) {
        Map<String, Long> entries = new LinkedHashMap<>();
        for (int position = 0; position < Dicts.end(dict); position++) {
            call.heap().checkStop(position);
            if (Dicts.keyAt(dict, position) != Value.UNBOUND) {
                entries.put(Strings.text(Dicts.keyAt(dict, position)), Dicts.valueAt(dict, position));
            }
        }
        List<String> all = new ArrayList<>(entries.keySet());
        if (!xColumn.isEmpty()) {
            xName = "'" + xColumn + "'";
            x = flat(xName, entry(entries, xColumn));
            all.remove(xColumn);
        }
        for (String name : named.isEmpty() ? all : named) {
            readOne(name, entry(entries, name));
        }
    }

    private long entry(Map<String, Long> entries, String name) {
        Long value = entries.get(name);
        if (value == null) {
            throw call.unknown("column", name, new ArrayList<>(entries.keySet()));
        }
        return value;
    }

    private void readOne(String name, long value) {
        String subject = name.isEmpty() ? x == null ? "the data" : "y" : "'" + name + "'";
        if (Observer.isSnapshot(call.heap(), value)) {
            double[] y = call.caller().observer().recentNumbers(value);
            requireLength(subject, x, y);
            add(name, x, y, areJoined);
        } else if (Value.isDict(value)) {
            readParts(name, subject, new Options(call, value, PARTS));
        } else if (Samples.isMatrix(value)) {
            readPoints(name, subject, value);
        } else {
            double[] y = Samples.of(call, subject, value);
            requireLength(subject, x, y);
            add(name, x, y, areJoined);
        }
    }

    private void readParts(String name, String subject, Options parts) {
        double[] ownX = parts.has("x") ? flat("the x of " + subject, parts.get("x")) : x;
        double[] y = flat("the y of " + subject, parts.get("y"));
        requireLength(subject, ownX, y);
        String style = parts.text("style");
        if (!List.of("", "line", "scatter").contains(style)) {
            throw call.wrongValue("the style of " + subject + " must be \"line\" or \"scatter\" (got '" + style + "')");
        }
        add(name, ownX, y, style.isEmpty() ? areJoined : style.equals("line"));
    }

    private void readPoints(String name, String subject, long pairs) {
        if (Samples.columns(pairs) != 2 || x != null) {
            throw call.wrongValue(subject + " must hold numbers" + (x == null ? " or points [x, y]" : "")
                    + ", not rows of " + Samples.columns(pairs) + "; put several series in a dict, by name");
        }
        double[] cells = Samples.ofMatrix(call, pairs);
        double[] ownX = new double[cells.length / 2];
        double[] y = new double[ownX.length];
        for (int i = 0; i < y.length; i++) {
            ownX[i] = cells[2 * i];
            y[i] = cells[2 * i + 1];
        }
        add(name, ownX, y, areJoined);
    }

    private double[] flat(String subject, long sequence) {
        if (Value.isBuffer(sequence) && Samples.isMatrix(sequence)) {
            throw call.wrongValue(subject + " must be one row or one column, and is a matrix");
        }
        return Samples.of(call, subject, sequence);
    }

    private void requireLength(String subject, double @Nullable [] xs, double[] ys) {
        if (xs != null && xs.length != ys.length) {
            throw call.wrongValue(xName + " has " + xs.length + " values, but " + subject + " has " + ys.length);
        }
    }

    private void requireRoomFor(int count) {
        if (count > MOST_SERIES) {
            throw call.overLimit("too many series (the limit is " + MOST_SERIES + ")");
        }
    }

    private void add(String name, double @Nullable [] xs, double[] ys, boolean isJoined) {
        requireRoomFor(series.size() + 1);
        series.add(new Series(Bytes.toPlatform(name), xs, ys, isJoined));
    }
}
