package org.eigenscript.plot;

import java.util.List;
import org.eigenscript.plot.axis.Tick;

/** Something to draw a chart on. Its unit is a pixel, or in a terminal a dot of a Braille character. */
public abstract sealed class Surface permits TerminalSurface, Picture {
    enum TextStyle {
        TITLE,
        LABEL,
        TICK
    }

    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /**
     * The lengths from which a layout is made.
     *
     * @param cellWidth with {@code cellHeight}, the steps in which boxes and text can be placed
     * @param line the height of a line of text
     * @param margin around the whole chart
     * @param gap between a title or a label and its neighbour
     * @param tickRoom between the plot and the labels at its sides
     * @param axisRoom between the plot and the labels below it
     * @param tickSpacing the least from one tick to the next on an upright axis
     * @param grain the finest detail that shows
     * @param tile the side of the smallest patch of a heat map or of a crowd of points
     */
    record Measures(
            double cellWidth,
            double cellHeight,
            double line,
            double margin,
            double gap,
            double tickRoom,
            double axisRoom,
            double tickSpacing,
            double grain,
            double tile) {}

    final double width;
    final double height;
    final Measures measures;

    Surface(double width, double height, Measures measures) {
        this.width = width;
        this.height = height;
        this.measures = measures;
    }

    /** Whether it is made of characters, so that text cannot be turned and nothing is translucent. */
    abstract boolean isText();

    /** The height of the smallest patch of a heat map. */
    abstract double tileHeight();

    abstract double widthOf(String text, TextStyle style);

    /** Writes text that has been through {@link Labels}. Its middle is at {@code y}. */
    abstract void text(String text, double x, double y, Anchor anchor, TextStyle style, Ink ink);

    /** The same, reading upwards and centred on the point. */
    abstract void uprightText(String text, double x, double y);

    /** Lines behind the data, at the ticks. */
    abstract void grid(Box plot, List<Tick> across, List<Tick> up);

    /** The axes around a box, with marks at some places on its bottom edge and its left edge. */
    abstract void frame(Box box, List<Tick> across, Box plot, List<Tick> up);

    /** A mark that points from the right edge of a box to a label. */
    abstract void rightTick(Box box, double y);

    abstract void lines(Strokes strokes, Ink ink);

    /** A dot at each of the points, which is larger the fewer the chart has. */
    abstract void dots(Strokes points, Ink ink, long crowd);

    /** Covers the squares of a grid that have been hit at least some number of times. */
    abstract void cover(HitGrid grid, int hits, Ink ink, double opacity);

    /** A solid bar that stands on the bottom edge of its box. */
    abstract void bar(Box box, Ink ink);

    /** A pale patch behind other marks. A terminal has none. */
    abstract void tint(Box box, Ink ink, double opacity);

    /** A thick line along the middle of a line of text. */
    abstract void stripe(Box box, Ink ink);

    /** Stretches rows of {@linkplain Ink#ramp levels} over a box. A negative level is left blank. */
    abstract void raster(Box box, int[] levels, int columns);

    /** What has been drawn, as the bytes of a file or of UTF-8 text. */
    public abstract byte[] finish();
}
