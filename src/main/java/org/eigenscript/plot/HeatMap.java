package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.plot.axis.Extent;
import org.eigenscript.plot.axis.Scale;
import org.eigenscript.plot.axis.Tick;
import org.eigenscript.plot.axis.Ticks;

/** A matrix as colours, with its first row at the top. */
public final class HeatMap extends Content {
    /** The rows or the columns: how many there are, and their names, or none to have them numbered. */
    public record Side(Axis axis, int count, List<String> names) {}

    /** Names are ticked at most this many to an axis. */
    private static final int MOST_NAMES = 100;

    /** A larger matrix never has its values written in. */
    private static final int MOST_WRITTEN = 900;

    /** How many times further from its mean than in most blocks a value must lie to be shown by itself. */
    private static final double SPIKE = 3;

    private final double[] values;
    private final Side rows;
    private final Side columns;
    private final Axis zAxis;
    private final Scale across;
    private final Scale up;
    private final Scale colours;
    private long leftOut;

    /** The values lie row after row. */
    public HeatMap(double[] values, Side rows, Side columns, Axis zAxis, Runnable checkStop) {
        this.values = values;
        this.rows = rows;
        this.columns = columns;
        this.zAxis = zAxis;
        Extent extent = new Extent(zAxis);
        for (int i = 0; i < values.length; i++) {
            if ((i & STOP_MASK) == 0) {
                checkStop.run();
            }
            if (zAxis.canPlace(values[i])) {
                extent.add(values[i]);
            } else if (!Double.isNaN(values[i])) {
                leftOut++;
            }
        }
        if (extent.isEmpty()) {
            throw nothingToDraw(leftOut);
        }
        colours = extent.scale(0);
        across = new Scale(columns.axis(), -0.5, columns.count() - 0.5, true);
        up = new Scale(rows.axis(), -0.5, rows.count() - 0.5, true);
    }

    /** In a terminal the cells of a small matrix would otherwise differ in size. */
    @Override
    Box within(Box room, Surface surface) {
        if (!surface.isText()) {
            return room;
        }
        double row = rows.count() * surface.measures.cellHeight();
        double column = columns.count() * surface.measures.cellWidth();
        return new Box(
                room.left(),
                room.top(),
                column <= room.width() ? room.width() - room.width() % column : room.width(),
                row <= room.height() ? room.height() - room.height() % row : room.height());
    }

    @Override
    void draw(Surface surface, Box plot, Runnable checkStop) {
        double tile = surface.measures.tile();
        int wide = (int) Math.min(columns.count(), plot.width() / tile);
        int high = (int) Math.min(rows.count(), plot.height() / surface.tileHeight());
        int[] levels = levels(wide, high, checkStop);
        surface.raster(plot, levels, wide);
        if (levels.length == values.length && values.length <= MOST_WRITTEN) {
            writeValues(surface, plot, levels);
        }
    }

    private static int share(int part, int count, int parts) {
        return (int) ((long) part * count / parts);
    }

    /** A level for each block of the matrix: that of its mean, unless one value stands out far more than is usual. */
    private int[] levels(int wide, int high, Runnable checkStop) {
        double[] means = new double[wide * high];
        double[] strays = new double[means.length];
        double[] sizes = new double[means.length];
        int filled = 0;
        for (int block = 0; block < means.length; block++) {
            checkStop.run();
            int row = block / wide;
            int column = block % wide;
            Spread spread = spread(
                    share(row, rows.count(), high),
                    share(row + 1, rows.count(), high),
                    share(column, columns.count(), wide),
                    share(column + 1, columns.count(), wide));
            means[block] = spread.mean();
            strays[block] = spread.stray();
            if (!Double.isNaN(spread.mean())) {
                sizes[filled++] = Math.abs(spread.stray());
            }
        }
        Arrays.sort(sizes, 0, filled);
        double spike = SPIKE * sizes[filled / 2];
        int[] levels = new int[means.length];
        for (int block = 0; block < levels.length; block++) {
            double fraction = means[block] + (Math.abs(strays[block]) > spike ? strays[block] : 0);
            levels[block] = Double.isNaN(fraction) ? -1 : (int) Math.clamp(fraction * Ink.LEVELS, 0, Ink.LEVELS - 1);
        }
        return levels;
    }

    /** In fractions of the colour bar: the mean, which is NaN for no values, and the way from it to the furthest value. */
    private record Spread(double mean, double stray) {}

    private Spread spread(int fromRow, int toRow, int fromColumn, int toColumn) {
        double low = 1;
        double high = 0;
        double sum = 0;
        int count = 0;
        for (int row = fromRow; row < toRow; row++) {
            for (int column = fromColumn; column < toColumn; column++) {
                double value = values[row * columns.count() + column];
                if (zAxis.canPlace(value)) {
                    double fraction = Math.max(0, Math.min(colours.fraction(value), 1));
                    low = Math.min(low, fraction);
                    high = Math.max(high, fraction);
                    sum += fraction;
                    count++;
                }
            }
        }
        double mean = sum / count;
        return new Spread(mean, high - mean >= mean - low ? high - mean : low - mean);
    }

    /** All of them, or none if one does not fit its cell. */
    private void writeValues(Surface surface, Box plot, int[] levels) {
        double width = plot.width() / columns.count();
        double height = plot.height() / rows.count();
        String[] texts = new String[values.length];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = levels[i] < 0 ? "" : Ticks.brief(values[i]);
            if (height < surface.measures.line() || surface.widthOf(texts[i] + "00", Surface.TextStyle.TICK) > width) {
                return;
            }
        }
        for (int i = 0; i < texts.length; i++) {
            int row = i / columns.count();
            double x = plot.left() + (i % columns.count() + 0.5) * width;
            double y = plot.y(1 - (row + 0.5) / rows.count());
            surface.text(texts[i], x, y, Surface.Anchor.MIDDLE, Surface.TextStyle.TICK, Ink.onRamp(levels[i]));
        }
    }

    @Override
    List<List<Tick>> ticks(Scale scale) {
        if (!scale.equals(across) && !scale.equals(up)) {
            return Ticks.choices(scale);
        }
        boolean isUp = scale.equals(up);
        Side side = isUp ? rows : columns;
        List<List<Tick>> choices = new ArrayList<>();
        for (List<Tick> ticks : side.names().isEmpty() ? Ticks.choices(scale) : named(side)) {
            List<Tick> placed = new ArrayList<>();
            for (Tick tick : ticks) {
                placed.add(new Tick(isUp ? 1 - tick.fraction() : tick.fraction(), tick.label()));
            }
            choices.add(placed);
        }
        return choices;
    }

    @Override
    boolean hasNames(Scale scale) {
        return (scale.equals(up) && !rows.names().isEmpty())
                || (scale.equals(across) && !columns.names().isEmpty());
    }

    private static List<List<Tick>> named(Side side) {
        List<List<Tick>> choices = new ArrayList<>();
        for (long stride = Math.ceilDiv(side.count(), MOST_NAMES); stride <= side.count(); stride += 1 + stride / 4) {
            List<Tick> ticks = new ArrayList<>();
            for (long index = 0; index < side.count(); index += stride) {
                ticks.add(new Tick((index + 0.5) / side.count(), side.names().get((int) index)));
            }
            choices.add(ticks);
        }
        return choices;
    }

    @Override
    public int seriesCount() {
        return 1;
    }

    @Override
    Scale across() {
        return across;
    }

    @Override
    Scale up() {
        return up;
    }

    @Override
    Scale colours() {
        return colours;
    }

    @Override
    long leftOut() {
        return leftOut;
    }
}
