package org.eigenscript.plot;

import org.jspecify.annotations.Nullable;

/**
 * Turns a line through any number of points into what a surface can show of it.
 *
 * <p>Of successive points in one column of pixels, only the first, the lowest, the highest and the last matter, so a spike of one
 * point survives. That leaves a few points a column if x only grows. A line that goes back and forth, or is long enough to cover
 * the plot, would still be slow to stroke, and is traced onto a grid instead.
 */
final class LineReducer {
    private static final int MOST_POINTS_PER_COLUMN = 24;

    private final Box plot;
    private final double grain;
    private final Strokes strokes = new Strokes();
    private @Nullable HitGrid grid;
    private double travel;

    /** The last point given, which is NaN after a gap. */
    private double givenX = Double.NaN;

    private double givenY;
    private double penX;
    private double penY;

    /** The column whose points are being gathered, or -1 while the pen is up. */
    private int column = -1;

    private int gathered;
    private double topX;
    private double topY;
    private double bottomX;
    private double bottomY;
    private boolean isTopLater;
    private double lastX;
    private double lastY;

    LineReducer(Box plot, double grain) {
        this.plot = plot;
        this.grain = grain;
    }

    /** Continues the line to a point, which may lie outside the plot. */
    void add(double x, double y) {
        if (!plot.contains(x, y) || column < 0) {
            addClipped(x, y);
        } else {
            gather(x, y);
        }
        givenX = x;
        givenY = y;
    }

    /** Leaves a gap before the next point. */
    void lift() {
        flush();
        column = -1;
        givenX = Double.NaN;
    }

    private void addClipped(double x, double y) {
        if (Double.isNaN(givenX)) {
            return;
        }
        double[] from = pulledIn(givenX, givenY, x, y);
        double[] to = pulledIn(x, y, givenX, givenY);
        if (from != null && to != null) {
            if (column < 0) {
                emit(from[0], from[1], true);
                startColumn(from[0]);
            }
            gather(to[0], to[1]);
        }
        if (!plot.contains(x, y)) {
            lift();
        }
    }

    /** The first point of the plot on the way from one point to another, or null. */
    private double @Nullable [] pulledIn(double x, double y, double otherX, double otherY) {
        double inX = Math.clamp(x, plot.x(0), plot.x(1));
        if (inX != x && (otherX - inX) * (x - inX) > 0) {
            return null;
        }
        double level = inX == x ? y : across(inX, x, y, otherX, otherY);
        double inY = Math.clamp(level, plot.y(1), plot.y(0));
        if (inY == level) {
            return new double[] {inX, inY};
        }
        if ((otherY - inY) * (level - inY) > 0) {
            return null;
        }
        inX = across(inY, y, x, otherY, otherX);
        return plot.contains(inX, inY) ? new double[] {inX, inY} : null;
    }

    /** The second coordinate of a line where its first has some value. It is worked from the nearer end, which keeps its digits. */
    private static double across(double at, double a, double b, double otherA, double otherB) {
        double slope = (otherB - b) / (otherA - a);
        return Math.abs(at - a) <= Math.abs(at - otherA) ? b + (at - a) * slope : otherB + (at - otherA) * slope;
    }

    private void startColumn(double x) {
        column = (int) (x / grain);
        gathered = 0;
    }

    private void gather(double x, double y) {
        if ((int) (x / grain) != column) {
            flush();
            emit(x, y, false);
            startColumn(x);
            return;
        }
        if (gathered == 0 || y < topY) {
            topX = x;
            topY = y;
            isTopLater = true;
        }
        if (gathered == 0 || y > bottomY) {
            bottomX = x;
            bottomY = y;
            isTopLater = false;
        }
        lastX = x;
        lastY = y;
        gathered++;
    }

    private void flush() {
        if (gathered > 0) {
            emit(isTopLater ? bottomX : topX, isTopLater ? bottomY : topY, false);
            emit(isTopLater ? topX : bottomX, isTopLater ? topY : bottomY, false);
            emit(lastX, lastY, false);
        }
        gathered = 0;
    }

    private void emit(double x, double y, boolean isStart) {
        if (isStart) {
            if (grid == null) {
                strokes.move(x, y);
            }
        } else if (grid != null) {
            grid.line(penX, penY, x, y);
        } else if (x != penX || y != penY || strokes.isStart(strokes.size() - 1)) {
            strokes.line(x, y);
            travel += Math.abs(x - penX) + Math.abs(y - penY);
            if (strokes.size() > MOST_POINTS_PER_COLUMN * plot.width() / grain
                    || travel > plot.width() * plot.height() / grain) {
                grid = traced();
            }
        }
        penX = x;
        penY = y;
    }

    private HitGrid traced() {
        HitGrid traced = new HitGrid(plot, grain);
        for (int i = 1; i < strokes.size(); i++) {
            if (!strokes.isStart(i)) {
                traced.line(strokes.x(i - 1), strokes.y(i - 1), strokes.x(i), strokes.y(i));
            }
        }
        return traced;
    }

    void draw(Surface surface, Ink ink) {
        lift();
        if (grid == null) {
            surface.lines(strokes, ink);
        } else {
            surface.cover(grid, 1, ink, 1);
        }
    }
}
