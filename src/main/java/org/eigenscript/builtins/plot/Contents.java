package org.eigenscript.builtins.plot;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.plot.Content;
import org.eigenscript.plot.Curves;
import org.eigenscript.plot.HeatMap;
import org.eigenscript.plot.Histogram;
import org.eigenscript.plot.Series;
import org.eigenscript.plot.Verdicts;
import org.eigenscript.plot.axis.Axis;
import org.jspecify.annotations.Nullable;

/** Makes the content of each kind of chart from a script's data and options. */
final class Contents {
    private static final int MOST_BINS = 10_000;

    private final Call call;
    private final Options options;
    private final Runnable checkStop;

    Contents(Call call, Options options) {
        this.call = call;
        this.options = options;
        checkStop = call.heap()::checkStop;
    }

    /** The x values may be null. */
    Content of(Kind kind, long xs, long data) {
        return switch (kind) {
            case LINE, SCATTER, TRAJECTORY -> curves(kind, xs, data);
            case HISTOGRAM -> histogram(data);
            case HEATMAP -> heatMap(data);
        };
    }

    private Content curves(Kind kind, long xs, long data) {
        SeriesReader reader = new SeriesReader(call, kind != Kind.SCATTER);
        List<Series> series = reader.read(xs, data, options.column("x"), options.names("y"), options.column("by"));
        Axis across = options.axis("x").orLabel(Bytes.toPlatform(options.column("x")));
        Axis up = options.axis("y").orLabel(reader.valueName());
        if (kind != Kind.TRAJECTORY) {
            return new Curves(series, across, up, null, checkStop);
        }
        if (series.size() != 1) {
            throw call.wrongValue(
                    "it draws one series, and the data has " + series.size() + "; choose one with option 'y'");
        }
        Series one = series.getFirst();
        @Nullable String[] verdicts = VerdictTrail.of(call, one, data);
        return new Curves(series, across.orLabel(one.hasX() ? "" : "step"), up, new Verdicts(one, verdicts), checkStop);
    }

    private Content histogram(long data) {
        SeriesReader reader = new SeriesReader(call, false);
        // All the cells of a buffer count, whatever its shape.
        List<Series> series = Value.isBuffer(data) && !options.has("x") && !options.has("by")
                ? List.of(new Series("", null, Samples.of(call, "the data", data), false))
                : reader.read(Value.NULL, data, "", options.names("x"), options.column("by"));
        for (Series one : series) {
            if (one.hasX()) {
                throw call.wrongValue("it counts numbers, and the data holds points");
            }
        }
        Axis across = options.axis("x").orLabel(reader.valueName());
        int bins = options.count("bins", 1, MOST_BINS, 0);
        return new Histogram(series, bins, across, options.axis("y").orLabel("count"), checkStop);
    }

    private Content heatMap(long data) {
        if (Table.is(data)) {
            return heatMap(new Table(call, data));
        }
        if (!Samples.isSequence(data)) {
            throw call.wrongType("the data", "a list of rows, a buffer or a table", data);
        }
        boolean hasRows = Value.isBuffer(data) || Samples.isMatrix(data);
        return heatMap(
                hasRows ? Samples.ofMatrix(call, data) : Samples.of(call, "the data", data),
                side("y", "rows", hasRows ? Samples.rows(data) : 1, options.names("rows")),
                side("x", "columns", hasRows ? Samples.columns(data) : Samples.length(data), options.names("columns")));
    }

    private Content heatMap(Table table) {
        String namer = Value.isString(options.get("rows")) ? options.text("rows") : null;
        List<String> columns = new ArrayList<>(options.names("columns"));
        if (columns.isEmpty()) {
            columns.addAll(table.numericColumns());
            columns.remove(namer);
        }
        int rows = table.size();
        double[] cells = Samples.cells(call, rows, columns.size());
        for (int column = 0; column < columns.size(); column++) {
            double[] numbers = table.numbers(columns.get(column));
            for (int row = 0; row < Math.min(rows, numbers.length); row++) {
                cells[row * columns.size() + column] = numbers[row];
            }
        }
        return heatMap(
                cells,
                side("y", "rows", rows, namer == null ? options.names("rows") : table.texts(namer)),
                side("x", "columns", columns.size(), columns));
    }

    private Content heatMap(double[] cells, HeatMap.Side rows, HeatMap.Side columns) {
        return new HeatMap(cells, rows, columns, options.axis("z"), checkStop);
    }

    private HeatMap.Side side(String letter, String option, int count, List<String> names) {
        if (!names.isEmpty() && names.size() != count) {
            throw call.wrongValue(
                    "option '" + option + "' needs a name for each of the " + count + " (got " + names.size() + ")");
        }
        List<String> shown = new ArrayList<>();
        for (String name : names) {
            shown.add(Bytes.toPlatform(name));
        }
        return new HeatMap.Side(options.axis(letter), count, shown);
    }
}
