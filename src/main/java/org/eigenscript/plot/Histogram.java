package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.plot.axis.Extent;
import org.eigenscript.plot.axis.Scale;

/** How many of the y values of each series lie in each bin. One series has bars, and several have outlines. */
public final class Histogram extends Content {
    /** On a log axis, the level from which bars rise, so that a count of one shows. */
    private static final double LOG_FLOOR = 0.5;

    private static final double OVERLAY_OPACITY = 0.3;

    /** Bars at least this many pixels wide have a pixel between them. */
    private static final double PARTED_WIDTH = 5;

    private final List<Series> series;
    private final Bins bins;
    private final int[][] counts;
    private final Scale across;
    private final Scale up;
    private long leftOut;

    /** A count of 0 has the bins chosen to suit the values. */
    public Histogram(List<Series> series, int binCount, Axis xAxis, Axis yAxis, Runnable checkStop) {
        this.series = series;
        Extent values = new Extent(xAxis);
        long total = 0;
        long placed = 0;
        for (Series one : series) {
            for (int i = 0; i < one.size(); i++) {
                if ((i & STOP_MASK) == 0) {
                    checkStop.run();
                }
                double value = one.y(i);
                placed += xAxis.canPlace(value) ? 1 : 0;
                if (xAxis.shows(value)) {
                    values.add(value);
                    total++;
                } else if (xAxis.isLog() && value <= 0) {
                    leftOut++;
                }
            }
        }
        if (total == 0) {
            throw placed > 0 ? new Undrawable("no value lies within xlim") : nothingToDraw(leftOut);
        }
        Scale range = values.scale(0);
        bins = binCount > 0 ? Bins.even(range, binCount) : Bins.chosen(values, range, total / series.size());
        counts = new int[series.size()][];
        Extent heights = new Extent(yAxis);
        heights.add(1);
        for (int index = 0; index < counts.length; index++) {
            counts[index] = count(series.get(index), xAxis, checkStop);
            for (int count : counts[index]) {
                heights.add(Math.max(1, count));
            }
        }
        Scale outer = range.between(
                        Math.min(range.low(), bins.edge(0)), Math.max(range.high(), bins.edge(bins.count())))
                .widened(MARGIN);
        across = outer.between(
                Double.isNaN(xAxis.min()) ? outer.low() : xAxis.min(),
                Double.isNaN(xAxis.max()) ? outer.high() : xAxis.max());
        double floor = yAxis.isLog() ? LOG_FLOOR : 0;
        heights.add(yAxis.isLog() ? 1 : 0);
        Scale tallest = heights.scale(MARGIN);
        up = Double.isNaN(yAxis.min()) && tallest.high() > floor ? tallest.between(floor, tallest.high()) : tallest;
    }

    private int[] count(Series one, Axis axis, Runnable checkStop) {
        int[] found = new int[bins.count()];
        for (int i = 0; i < one.size(); i++) {
            if ((i & STOP_MASK) == 0) {
                checkStop.run();
            }
            double value = one.y(i);
            // A bin that a limit cuts through still has all its values.
            if (axis.shows(value) || (value >= bins.edge(0) && value < bins.edge(bins.count()))) {
                found[bins.of(value)]++;
            }
        }
        return found;
    }

    @Override
    void draw(Surface surface, Box plot, Runnable checkStop) {
        for (int index = 0; index < counts.length; index++) {
            checkStop.run();
            Ink ink = Ink.ofSeries(index, counts.length);
            List<Box> bars = bars(counts[index], plot, surface.measures.cellWidth());
            if (counts.length > 1) {
                outline(surface, plot, bars, ink);
                continue;
            }
            for (Box bar : bars) {
                double parting = !surface.isText() && bar.width() >= PARTED_WIDTH ? 1 : 0;
                surface.bar(new Box(bar.left() + parting, bar.top(), bar.width() - parting, bar.height()), ink);
            }
        }
    }

    /** The bars that are not empty, on whole cells. Of bins that share a cell, the tallest shows. */
    private List<Box> bars(int[] heights, Box plot, double cell) {
        List<Box> bars = new ArrayList<>();
        for (int bin = 0; bin < heights.length; bin++) {
            double share = heights[bin] == 0 ? 0 : Math.min(1, up.fraction(heights[bin]));
            if (share <= 0) {
                continue;
            }
            double left = Math.min(edge(bin, plot, cell), plot.right() - cell);
            double height = Math.max(share * plot.height(), 1);
            double right = Math.max(left + cell, edge(bin + 1, plot, cell));
            if (!bars.isEmpty() && bars.getLast().right() > left) {
                Box shared = bars.removeLast();
                if (shared.height() >= height) {
                    bars.add(shared);
                    left = shared.right();
                } else if (shared.left() < left) {
                    bars.add(new Box(shared.left(), shared.top(), left - shared.left(), shared.height()));
                }
            }
            if (right > left) {
                bars.add(new Box(left, plot.bottom() - height, right - left, height));
            }
        }
        return bars;
    }

    private double edge(int index, Box plot, double cell) {
        return Math.rint(plot.x(Math.clamp(across.fraction(bins.edge(index)), 0, 1)) / cell) * cell;
    }

    private static void outline(Surface surface, Box plot, List<Box> bars, Ink ink) {
        Strokes outline = new Strokes();
        for (int i = 0; i < bars.size(); i++) {
            Box bar = bars.get(i);
            double right = Math.min(bar.right(), plot.x(1));
            surface.tint(bar, ink, OVERLAY_OPACITY);
            if (i == 0 || bars.get(i - 1).right() < bar.left()) {
                outline.move(bar.left(), plot.y(0));
            }
            outline.line(bar.left(), bar.top());
            outline.line(right, bar.top());
            if (i == bars.size() - 1 || bars.get(i + 1).left() > bar.right()) {
                outline.line(right, plot.y(0));
            }
        }
        surface.lines(outline, ink);
    }

    @Override
    public int seriesCount() {
        return series.size();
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
    List<Key> legend() {
        return keys(series);
    }

    @Override
    long leftOut() {
        return leftOut;
    }
}
