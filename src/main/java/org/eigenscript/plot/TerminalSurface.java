package org.eigenscript.plot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.eigenscript.builtins.text.DisplayWidth;
import org.eigenscript.platform.Bytes;
import org.eigenscript.plot.axis.Tick;

/** Draws in characters: lines in the 2 by 4 dots of Braille, and bars and heat maps in blocks. */
public final class TerminalSurface extends Surface {
    /** The colours that may be used. */
    public enum Palette {
        NONE,
        INDEXED,
        FULL
    }

    private static final int DOTS_ACROSS = 2;
    private static final int DOTS_DOWN = 4;
    private static final Measures MEASURES = new Measures(DOTS_ACROSS, DOTS_DOWN, DOTS_DOWN, 0, 0, 4, 4, 9, 1, 2);

    private static final char BRAILLE = 0x2800;

    /** The bit of each dot of a Braille character, row after row. */
    private static final int[] DOT_BITS = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};

    private static final String EIGHTHS = "▁▂▃▄▅▆▇█";
    private static final String SHADES = "·░▒▓█";

    /** Up to this many points are drawn as large discs, and up to the next as small ones, a character each. */
    private static final int FEW_POINTS = 100;

    private static final int SOME_POINTS = 600;

    /** The levels of red, green and blue among a terminal's 256 colours. */
    private static final int[] CUBE = {0, 95, 135, 175, 215, 255};

    private static final int BRIGHT = 230;
    private static final double MOST_GAIN = 1.25;

    private static final String BOLD = "1";
    private static final String DIM = "2";

    private static final class Cell {
        /** Empty if the text of a cell to the left covers it. */
        String text = " ";

        /** Whether it shows one of a few points, which a line does not wipe out. */
        boolean isKept;

        int dots;
        String style = "";
        String background = "";
    }

    private final Cell[][] cells;
    private final Palette palette;
    private final boolean usesMarks;

    /** If it has several series and no colour, each series gets a character of its own. */
    public TerminalSurface(int columns, int rows, Palette palette, boolean hasSeveral) {
        super(columns * DOTS_ACROSS, rows * DOTS_DOWN, MEASURES);
        this.palette = palette;
        usesMarks = hasSeveral && palette == Palette.NONE;
        cells = new Cell[rows][columns];
        for (Cell[] row : cells) {
            for (int column = 0; column < columns; column++) {
                row[column] = new Cell();
            }
        }
    }

    @Override
    boolean isText() {
        return true;
    }

    @Override
    double tileHeight() {
        return palette == Palette.NONE ? DOTS_DOWN : DOTS_DOWN / 2.0;
    }

    @Override
    double widthOf(String text, TextStyle style) {
        return DOTS_ACROSS * DisplayWidth.of(Bytes.fromPlatform(text));
    }

    private Cell at(double x, double y) {
        Cell[] row = cells[Math.clamp((int) (y / DOTS_DOWN), 0, cells.length - 1)];
        return row[Math.clamp((int) (x / DOTS_ACROSS), 0, row.length - 1)];
    }

    private void put(double x, double y, char character, String style) {
        Cell cell = at(x, y);
        cell.text = String.valueOf(character);
        cell.style = style;
        cell.dots = 0;
    }

    /** The parameters of an escape sequence that sets a colour: 38 for the text's, or 48 for the background's. */
    private String colour(int which, int rgb) {
        int red = rgb >> 16;
        int green = rgb >> 8 & 0xFF;
        int blue = rgb & 0xFF;
        return palette == Palette.FULL
                ? which + ";2;" + red + ";" + green + ";" + blue
                : which + ";5;" + (16 + 36 * nearest(red) + 6 * nearest(green) + nearest(blue));
    }

    private static int nearest(int level) {
        int index = 0;
        while (index + 1 < CUBE.length && level > (CUBE[index] + CUBE[index + 1]) / 2) {
            index++;
        }
        return index;
    }

    private String colour(Ink ink) {
        return colour(38, bright(ink.rgb()));
    }

    /** Thin dots of a deep colour are lost on a black background. */
    private static int bright(int rgb) {
        int strongest = Math.max(rgb >> 16, Math.max(rgb >> 8 & 0xFF, rgb & 0xFF));
        double gain = Math.clamp((double) BRIGHT / Math.max(1, strongest), 1, MOST_GAIN);
        return (int) ((rgb >> 16) * gain) << 16 | (int) ((rgb >> 8 & 0xFF) * gain) << 8 | (int) ((rgb & 0xFF) * gain);
    }

    @Override
    void text(String text, double x, double y, Anchor anchor, TextStyle style, Ink ink) {
        double length = widthOf(text, style);
        double start = anchor == Anchor.START ? x : anchor == Anchor.END ? x - length : x - length / 2;
        if (length == 0) {
            return;
        }
        for (double covered = 0; covered < length; covered += DOTS_ACROSS) {
            at(start + covered, y).text = "";
        }
        Cell first = at(start, y);
        first.text = text;
        // The terminal's own colour for text reads on its own background.
        first.style = style == TextStyle.TITLE ? BOLD : first.background.isEmpty() ? "" : colour(ink);
    }

    @Override
    void uprightText(String text, double x, double y) {
        throw new UnsupportedOperationException("a terminal cannot turn text");
    }

    @Override
    void grid(Box plot, List<Tick> across, List<Tick> up) {}

    @Override
    void frame(Box box, List<Tick> across, Box plot, List<Tick> up) {
        double left = box.left() - 1;
        for (double y = box.top(); y < box.bottom(); y += DOTS_DOWN) {
            put(left, y, '│', DIM);
        }
        for (double x = box.left(); x < box.right(); x += DOTS_ACROSS) {
            put(x, box.bottom(), '─', DIM);
        }
        put(left, box.bottom(), '└', DIM);
        for (Tick tick : across) {
            if (!tick.isMinor()) {
                put(box.x(tick.fraction()), box.bottom(), '┬', DIM);
            }
        }
        for (Tick tick : up) {
            if (!tick.isMinor()) {
                put(left, plot.y(tick.fraction()), '┤', DIM);
            }
        }
    }

    @Override
    void rightTick(Box box, double y) {
        put(box.right(), y, '╴', DIM);
    }

    private void dot(double x, double y, Ink ink, String style) {
        Cell cell = at(x, y);
        if (cell.isKept) {
            return;
        }
        if (usesMarks) {
            put(x, y, ink.mark(), "");
            return;
        }
        int dots = cell.dots | DOT_BITS[(int) y % DOTS_DOWN * DOTS_ACROSS + (int) x % DOTS_ACROSS];
        put(x, y, (char) (BRAILLE + dots), style);
        cell.dots = dots;
    }

    @Override
    void lines(Strokes strokes, Ink ink) {
        String style = colour(ink);
        for (int i = 1; i < strokes.size(); i++) {
            if (strokes.isStart(i)) {
                continue;
            }
            double x = Math.floor(strokes.x(i - 1)) + 0.5;
            double y = Math.floor(strokes.y(i - 1)) + 0.5;
            double dx = Math.floor(strokes.x(i)) + 0.5 - x;
            double dy = Math.floor(strokes.y(i)) + 0.5 - y;
            double steps = Math.max(1, Math.max(Math.abs(dx), Math.abs(dy)));
            for (int step = 0; step <= steps; step++) {
                dot(x + dx * step / steps, y + dy * step / steps, ink, style);
            }
        }
    }

    @Override
    void dots(Strokes points, Ink ink, long crowd) {
        String style = colour(ink);
        for (int i = 0; i < points.size(); i++) {
            if (crowd <= SOME_POINTS) {
                put(points.x(i), points.y(i), usesMarks ? ink.mark() : crowd <= FEW_POINTS ? '●' : '•', style);
                at(points.x(i), points.y(i)).isKept = true;
            } else {
                dot(points.x(i), points.y(i), ink, style);
            }
        }
    }

    @Override
    void cover(HitGrid grid, int hits, Ink ink, double opacity) {
        String style = colour(ink);
        for (int row = 0; row < grid.rows; row++) {
            for (int column = 0; column < grid.columns; column++) {
                if (grid.hits(column, row) >= hits) {
                    dot(grid.box.left() + column * grid.side, grid.box.top() + row * grid.side, ink, style);
                }
            }
        }
    }

    @Override
    void bar(Box box, Ink ink) {
        long eighths = Math.max(1, Math.round(box.height() / DOTS_DOWN * EIGHTHS.length()));
        for (double y = box.bottom() - 1; eighths > 0; y -= DOTS_DOWN, eighths -= EIGHTHS.length()) {
            for (double x = box.left(); x < box.right(); x += DOTS_ACROSS) {
                put(x, y, EIGHTHS.charAt((int) Math.min(eighths, EIGHTHS.length()) - 1), colour(ink));
                if (eighths >= EIGHTHS.length()) {
                    // In many fonts a full block leaves a seam.
                    at(x, y).background = colour(48, bright(ink.rgb()));
                }
            }
        }
    }

    @Override
    void tint(Box box, Ink ink, double opacity) {}

    @Override
    void stripe(Box box, Ink ink) {
        for (double x = box.left(); x < box.right(); x += DOTS_ACROSS) {
            put(x, box.top(), '━', colour(ink));
        }
    }

    @Override
    void raster(Box box, int[] levels, int columns) {
        int rows = levels.length / columns;
        for (double y = 0; y < box.height(); y += DOTS_DOWN) {
            int upper = (int) ((y + tileHeight() / 2) * rows / box.height());
            int lower = (int) ((y + DOTS_DOWN - tileHeight() / 2) * rows / box.height());
            for (double x = 0; x < box.width(); x += DOTS_ACROSS) {
                int column = (int) ((x + 1) * columns / box.width());
                shade(
                        box.left() + x,
                        box.top() + y,
                        levels[upper * columns + column],
                        levels[lower * columns + column]);
            }
        }
    }

    private void shade(double x, double y, int upper, int lower) {
        if (palette == Palette.NONE) {
            put(x, y, upper < 0 ? ' ' : SHADES.charAt(upper * SHADES.length() / Ink.LEVELS), "");
        } else if (upper >= 0 && lower >= 0) {
            put(x, y, upper == lower ? ' ' : '▄', colour(38, Ink.ramp(lower)));
            at(x, y).background = colour(48, Ink.ramp(upper));
        } else if (upper >= 0 || lower >= 0) {
            put(x, y, upper >= 0 ? '▀' : '▄', colour(38, Ink.ramp(Math.max(upper, lower))));
        }
    }

    @Override
    public byte[] finish() {
        StringBuilder text = new StringBuilder();
        for (Cell[] row : cells) {
            text.append(line(row)).append('\n');
        }
        return (text.toString().stripTrailing() + "\n").getBytes(UTF_8);
    }

    private String line(Cell[] row) {
        StringBuilder line = new StringBuilder();
        String current = "";
        for (Cell cell : row) {
            String style = palette == Palette.NONE
                    ? ""
                    : cell.style + (cell.background.isEmpty() ? "" : ";" + cell.background);
            if (!cell.text.isEmpty() && !style.equals(current)) {
                line.append("\033[0")
                        .append(style.isEmpty() ? "" : ";")
                        .append(style)
                        .append('m');
                current = style;
            }
            line.append(cell.text);
        }
        return current.isEmpty() ? line.toString().stripTrailing() : line + "\033[0m";
    }
}
