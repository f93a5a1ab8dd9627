package org.eigenscript.plot;

import java.util.List;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.plot.axis.Extent;
import org.eigenscript.plot.axis.Scale;
import org.jspecify.annotations.Nullable;

/** Series drawn as lines or as dots. A missing value leaves a gap in a line. */
public final class Curves extends Content {
    /** A trajectory of up to this many values has a dot at each. */
    private static final int FEW_STEPS = 40;

    private final List<Series> series;
    private final Axis xAxis;
    private final Axis yAxis;
    private final @Nullable Verdicts verdicts;
    private final Scale across;
    private final Scale up;
    private long points;
    private long leftOut;

    public Curves(List<Series> series, Axis xAxis, Axis yAxis, @Nullable Verdicts verdicts, Runnable checkStop) {
        this.series = series;
        this.xAxis = xAxis;
        this.yAxis = yAxis;
        this.verdicts = verdicts;
        Extent xs = new Extent(xAxis);
        Extent ys = new Extent(yAxis);
        Extent ysInView = new Extent(yAxis);
        for (Series one : series) {
            measure(one, xs, ys, ysInView, checkStop);
        }
        if (points == 0) {
            throw nothingToDraw(leftOut);
        }
        across = xs.scale(MARGIN);
        up = (ysInView.isEmpty() ? ys : ysInView).scale(MARGIN);
    }

    private void measure(Series one, Extent xs, Extent ys, Extent ysInView, Runnable checkStop) {
        for (int i = 0; i < one.size(); i++) {
            if ((i & STOP_MASK) == 0) {
                checkStop.run();
            }
            double x = one.x(i);
            double y = one.y(i);
            if (xAxis.canPlace(x) && yAxis.canPlace(y)) {
                points++;
                xs.add(x);
                (xAxis.shows(x) ? ysInView : ys).add(y);
            } else if (!Double.isNaN(x) && !Double.isNaN(y)) {
                leftOut++;
            }
        }
    }

    @Override
    void draw(Surface surface, Box plot, Runnable checkStop) {
        for (int index = 0; index < series.size(); index++) {
            Series one = series.get(index);
            LineReducer line = new LineReducer(plot, surface.measures.grain());
            DotReducer dots = new DotReducer(plot, points, series.size(), surface);
            trace(one, plot, line, dots, checkStop);
            Ink ink = Ink.ofSeries(index, series.size());
            line.draw(surface, ink);
            dots.draw(ink);
        }
    }

    private void trace(Series one, Box plot, LineReducer line, DotReducer dots, Runnable checkStop) {
        boolean hasDots = !one.isJoined || (verdicts != null && one.size() <= FEW_STEPS);
        boolean followsGap = true;
        for (int i = 0; i < one.size(); i++) {
            if ((i & STOP_MASK) == 0) {
                checkStop.run();
            }
            if (!isPlaced(one, i)) {
                line.lift();
                followsGap = true;
                continue;
            }
            double x = plot.x(across.fraction(one.x(i)));
            double y = plot.y(up.fraction(one.y(i)));
            if (one.isJoined) {
                line.add(x, y);
            }
            // A point between two gaps is on no line.
            if (hasDots || (followsGap && !isPlaced(one, i + 1))) {
                dots.add(x, y);
            }
            followsGap = false;
        }
    }

    private boolean isPlaced(Series one, int index) {
        return index < one.size() && xAxis.canPlace(one.x(index)) && yAxis.canPlace(one.y(index));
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
    @Nullable
    Verdicts verdicts() {
        return verdicts;
    }

    @Override
    long leftOut() {
        return leftOut;
    }
}
