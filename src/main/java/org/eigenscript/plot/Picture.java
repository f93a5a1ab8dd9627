package org.eigenscript.plot;

import java.util.List;
import org.eigenscript.plot.axis.Tick;
import org.jspecify.annotations.Nullable;

/** A surface of pixels. How a chart looks is settled here, in shapes that both SVG and Java2D have. */
abstract sealed class Picture extends Surface permits SvgPicture, PngPicture {
    private static final double TICK_LENGTH = 4;
    private static final double LINE_WIDTH = 1.6;
    private static final double STRIPE_WIDTH = 8;

    /** Details grow with a picture that is larger than this, so that the work does not. */
    private static final double FINEST_UP_TO = 1600;

    Picture(int width, int height) {
        super(width, height, measures(Math.ceil(Math.max(width, height) / FINEST_UP_TO)));
    }

    private static Measures measures(double grain) {
        return new Measures(1, 1, 17, 14, 5, 8, 6, 38, grain, 2 * grain);
    }

    static double fontSize(TextStyle style) {
        return style == TextStyle.TITLE ? 16 : style == TextStyle.LABEL ? 13 : 12;
    }

    /** From the middle of a digit down to its foot. */
    static double baseline(TextStyle style) {
        return 0.35 * fontSize(style);
    }

    /** With round ends and joins. */
    abstract void stroke(Strokes strokes, int rgb, double lineWidth);

    abstract void circles(Strokes centres, int rgb, double diameter, double opacity);

    abstract void fill(Box box, int rgb, double opacity);

    /** Fills runs of squares in a grid that is stretched over a box. Each run is a stroke along a row, counted in squares. */
    abstract void fillRuns(Box box, int columns, int rows, Strokes runs, int rgb, double opacity);

    @Override
    boolean isText() {
        return false;
    }

    @Override
    double tileHeight() {
        return measures.tile();
    }

    /** A line one pixel wide, which lies on whole pixels and so is sharp. */
    private void rule(double x, double y, double across, double down, Ink ink) {
        fill(new Box(Math.floor(x), Math.floor(y), across, down), ink.rgb(), 1);
    }

    @Override
    void grid(Box plot, List<Tick> across, List<Tick> up) {
        for (Tick tick : across) {
            if (!tick.isMinor()) {
                rule(plot.x(tick.fraction()), plot.top(), 1, plot.height(), Ink.GRID);
            }
        }
        for (Tick tick : up) {
            if (!tick.isMinor()) {
                rule(plot.left(), plot.y(tick.fraction()), plot.width(), 1, Ink.GRID);
            }
        }
    }

    @Override
    void frame(Box box, List<Tick> across, Box plot, List<Tick> up) {
        double left = box.left() - 1;
        rule(left, box.top() - 1, 1, box.height() + 2, Ink.FRAME);
        rule(box.right(), box.top() - 1, 1, box.height() + 2, Ink.FRAME);
        rule(left, box.top() - 1, box.width() + 1, 1, Ink.FRAME);
        rule(left, box.bottom(), box.width() + 1, 1, Ink.FRAME);
        if (plot.bottom() < box.bottom()) {
            rule(left, plot.bottom(), box.width() + 1, 1, Ink.FRAME);
        }
        for (Tick tick : across) {
            rule(box.x(tick.fraction()), box.bottom() + 1, 1, length(tick), Ink.FRAME);
        }
        for (Tick tick : up) {
            rule(left - length(tick), plot.y(tick.fraction()), length(tick), 1, Ink.FRAME);
        }
    }

    private static double length(Tick tick) {
        return tick.isMinor() ? TICK_LENGTH / 2 : TICK_LENGTH;
    }

    @Override
    void rightTick(Box box, double y) {
        rule(box.right(), y, TICK_LENGTH, 1, Ink.FRAME);
    }

    @Override
    void lines(Strokes strokes, Ink ink) {
        if (strokes.size() > 0) {
            stroke(strokes, ink.rgb(), LINE_WIDTH);
        }
    }

    @Override
    void dots(Strokes points, Ink ink, long crowd) {
        if (points.size() > 0) {
            circles(points, ink.rgb(), crowd <= 200 ? 7 : crowd <= 2000 ? 5 : 3, crowd <= 200 ? 0.9 : 0.65);
        }
    }

    @Override
    void cover(HitGrid grid, int hits, Ink ink, double opacity) {
        Strokes runs = new Strokes();
        for (int row = 0; row < grid.rows; row++) {
            for (int column = 0; column < grid.columns; column++) {
                int start = column;
                while (column < grid.columns && grid.hits(column, row) >= hits) {
                    column++;
                }
                if (column > start) {
                    runs.segment(start, row, column, row);
                }
            }
        }
        Box box = new Box(grid.box.left(), grid.box.top(), grid.columns * grid.side, grid.rows * grid.side);
        fillRuns(box, grid.columns, grid.rows, runs, ink.rgb(), opacity);
    }

    @Override
    void bar(Box box, Ink ink) {
        fill(box, ink.rgb(), 1);
    }

    @Override
    void tint(Box box, Ink ink, double opacity) {
        fill(box, ink.rgb(), opacity);
    }

    @Override
    void stripe(Box box, Ink ink) {
        fill(new Box(box.left(), Math.floor(box.y(0.5) - STRIPE_WIDTH / 2), box.width(), STRIPE_WIDTH), ink.rgb(), 1);
    }

    @Override
    void raster(Box box, int[] levels, int columns) {
        @Nullable Strokes[] byLevel = new Strokes[Ink.LEVELS];
        for (int start = 0, end; start < levels.length; start = end) {
            end = start + 1;
            while (end % columns != 0 && levels[end] == levels[start]) {
                end++;
            }
            if (levels[start] >= 0) {
                Strokes runs = byLevel[levels[start]];
                if (runs == null) {
                    runs = new Strokes();
                    byLevel[levels[start]] = runs;
                }
                int row = start / columns;
                runs.segment(start % columns, row, start % columns + end - start, row);
            }
        }
        for (int level = 0; level < Ink.LEVELS; level++) {
            Strokes runs = byLevel[level];
            if (runs != null) {
                fillRuns(box, columns, levels.length / columns, runs, Ink.ramp(level), 1);
            }
        }
    }
}
