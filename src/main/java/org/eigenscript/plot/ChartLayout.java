package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eigenscript.plot.Surface.Anchor;
import org.eigenscript.plot.Surface.Measures;
import org.eigenscript.plot.Surface.TextStyle;
import org.eigenscript.plot.axis.Scale;
import org.eigenscript.plot.axis.Tick;

/**
 * Places the parts of a chart, on any surface.
 *
 * <pre>
 *                 title
 *                 legend
 * y label  ticks │ plot  │ colour bar, its ticks and label
 *      verdicts  │ lanes │
 *                 ticks
 *                 x label
 *                 note
 * </pre>
 *
 * Heights come first, since they do not depend on the ticks. They settle the upright ticks, whose labels settle the plot's width,
 * and that the ticks along the bottom. In a terminal the upright labels share a line above the plot.
 */
final class ChartLayout {
    /** The share of the chart's width that the label of one tick may take. */
    private static final double WIDEST_NAME = 0.3;

    private static final int FEWEST_TICKS = 3;

    private final Chart chart;
    private final Content content;
    private final Surface surface;
    private final Measures measures;
    private final double digit;
    private final List<String> lanes;

    ChartLayout(Chart chart, Surface surface) {
        this.chart = chart;
        this.surface = surface;
        content = chart.content();
        measures = surface.measures;
        digit = surface.widthOf("0", TextStyle.TICK);
        lanes = content.lanes();
    }

    void draw(Runnable checkStop) {
        Scale colours = content.colours();
        String yLabel = content.up().label();
        String zLabel = colours == null ? "" : colours.label();
        String note = note();
        Legend legend = new Legend(content.legend(), surface);
        double line = measures.line();
        double labelRoom = line + measures.gap();
        double sideLabelRoom = surface.isText() ? 0 : labelRoom;

        double legendTop = measures.margin() + (chart.title().isEmpty() ? 0 : line + 2 * measures.gap());
        double top = legendTop + legend.height() + (surface.isText() && !(yLabel + zLabel).isEmpty() ? line : 0);
        double laneRoom = lanes.isEmpty() ? 0 : lanes.size() * line + 2 * measures.gap();
        double below = laneRoom
                + measures.axisRoom()
                + line
                + roomFor(content.across().label(), labelRoom)
                + roomFor(note, line);
        double height = snapDown(surface.height - measures.margin() - below - top, measures.cellHeight());
        require(height >= 2 * line, "height");
        height = content.within(new Box(0, 0, surface.width, height), surface).height();

        List<Tick> up = uprightTicks(content.up(), height);
        List<Tick> levels = colours == null ? List.of() : uprightTicks(colours, height);
        double leftLabels = roomFor(yLabel, sideLabelRoom) + widest(up);
        for (String lane : lanes) {
            leftLabels = Math.max(leftLabels, surface.widthOf(lane, TextStyle.TICK));
        }
        double left = Math.ceil(measures.margin() + leftLabels + measures.tickRoom());
        double right = measures.margin()
                + (colours == null
                        ? digit
                        : 4 * digit + measures.tickRoom() + widest(levels) + roomFor(zLabel, sideLabelRoom));
        double width = snapDown(surface.width - right - left, measures.cellWidth());
        require(width >= 6 * digit, "width");
        Box plot = content.within(new Box(left, top, width, height), surface);
        Box framed = new Box(left, top, plot.width(), height + laneRoom);
        List<Tick> across = levelTicks(plot);

        drawData(plot, across, up, checkStop);
        surface.frame(framed, across, plot, up);
        double labelsTop = framed.bottom() + measures.axisRoom();
        for (Tick tick : across) {
            double middle = labelStart(tick, plot) + surface.widthOf(tick.label(), TextStyle.TICK) / 2;
            surface.text(tick.label(), middle, labelsTop + line / 2, Anchor.MIDDLE, TextStyle.TICK, Ink.FAINT);
        }
        for (Tick tick : up) {
            leftLabel(tick.label(), plot, plot.y(tick.fraction()));
        }
        centred(chart.title(), plot, measures.margin() + line / 2, TextStyle.TITLE, Ink.TEXT);
        legend.draw(plot.x(0.5), legendTop);
        centred(content.across().label(), plot, labelsTop + labelRoom + line / 2, TextStyle.LABEL, Ink.TEXT);
        centred(note, plot, plot.bottom() + below - line / 2, TextStyle.TICK, Ink.FAINT);
        double end = colours == null ? plot.right() : drawColourBar(plot, levels);
        drawSideLabels(yLabel, zLabel, plot, left - measures.tickRoom() - widest(up), end);
    }

    private String note() {
        long count = content.leftOut();
        return count == 0
                ? ""
                : "not on the log axis: " + count + (count == 1 ? " value" : " values") + " of 0 or less";
    }

    private static double roomFor(String text, double room) {
        return text.isEmpty() ? 0 : room;
    }

    private static double snapDown(double length, double cell) {
        return Math.floor(length / cell) * cell;
    }

    private static void require(boolean hasRoom, String option) {
        if (!hasRoom) {
            throw new Undrawable("the labels leave no room for the plot; it needs a larger " + option);
        }
    }

    private void drawData(Box plot, List<Tick> across, List<Tick> up, Runnable checkStop) {
        if (content.colours() == null) {
            surface.grid(plot, across, up);
        }
        Verdicts verdicts = content.verdicts();
        if (verdicts != null && !lanes.isEmpty()) {
            double line = measures.line();
            Box under = new Box(plot.left(), plot.bottom() + measures.gap(), plot.width(), lanes.size() * line);
            verdicts.draw(surface, plot, under, content.across(), checkStop);
            for (int lane = 0; lane < lanes.size(); lane++) {
                leftLabel(lanes.get(lane), plot, under.top() + (lane + 0.5) * line);
            }
        }
        content.draw(surface, plot, checkStop);
    }

    /** Returns where its labels end. */
    private double drawColourBar(Box plot, List<Tick> ticks) {
        Box bar = new Box(plot.right() + 2 * digit, plot.top(), 2 * digit, plot.height());
        int[] levels = new int[(int) Math.min(Ink.LEVELS, plot.height() / surface.tileHeight())];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (levels.length - 1 - i) * (Ink.LEVELS - 1) / (levels.length - 1);
        }
        surface.raster(bar, levels, 1);
        double labels = bar.right() + measures.tickRoom();
        for (Tick tick : ticks) {
            if (!tick.isMinor()) {
                surface.rightTick(bar, bar.y(tick.fraction()));
                surface.text(tick.label(), labels, bar.y(tick.fraction()), Anchor.START, TextStyle.TICK, Ink.FAINT);
            }
        }
        return labels + widest(ticks);
    }

    /** They go outside the labels of the ticks, which reach from a start to an end. */
    private void drawSideLabels(String left, String right, Box plot, double start, double end) {
        double line = measures.line();
        if (surface.isText()) {
            double room = left.isEmpty() || right.isEmpty() ? end : end / 2 - digit;
            double y = plot.top() - line / 2;
            String shown = Labels.fit(left, room, surface, TextStyle.LABEL);
            double x = Math.max(0, plot.left() - measures.tickRoom() - surface.widthOf(shown, TextStyle.LABEL));
            surface.text(shown, x, y, Anchor.START, TextStyle.LABEL, Ink.TEXT);
            surface.text(
                    Labels.fit(right, room, surface, TextStyle.LABEL), end, y, Anchor.END, TextStyle.LABEL, Ink.TEXT);
            return;
        }
        surface.uprightText(
                Labels.fit(left, plot.height(), surface, TextStyle.LABEL),
                start - measures.gap() - line / 2,
                plot.y(0.5));
        surface.uprightText(
                Labels.fit(right, plot.height(), surface, TextStyle.LABEL),
                end + measures.gap() + line / 2,
                plot.y(0.5));
    }

    private void leftLabel(String text, Box plot, double y) {
        surface.text(text, plot.left() - measures.tickRoom(), y, Anchor.END, TextStyle.TICK, Ink.FAINT);
    }

    /** On the middle of the plot, as far as there is room. */
    private void centred(String text, Box plot, double y, TextStyle style, Ink ink) {
        String shown = Labels.fit(text, surface.width - 2 * measures.margin(), surface, style);
        double half = surface.widthOf(shown, style) / 2;
        double x = Math.max(measures.margin() + half, Math.min(plot.x(0.5), surface.width - measures.margin() - half));
        surface.text(shown, x, y, Anchor.MIDDLE, style, ink);
    }

    private double widest(List<Tick> ticks) {
        double widest = 0;
        for (Tick tick : ticks) {
            widest = Math.max(widest, surface.widthOf(tick.label(), TextStyle.TICK));
        }
        return widest;
    }

    private double labelStart(Tick tick, Box plot) {
        double width = surface.widthOf(tick.label(), TextStyle.TICK);
        double start =
                snapDown(plot.x(tick.fraction()), measures.cellWidth()) - snapDown(width / 2, measures.cellWidth());
        return Math.max(0, Math.min(start, surface.width - measures.gap() - width));
    }

    private List<Tick> uprightTicks(Scale scale, double height) {
        return choose(scale, (below, above, isRoomy) -> {
            double distance = (above.fraction() - below.fraction()) * height;
            // Rounding must not refuse names that have exactly a line each.
            return distance + 1e-9 >= (isRoomy ? measures.tickSpacing() : measures.line());
        });
    }

    private List<Tick> levelTicks(Box plot) {
        return choose(content.across(), (left, right, isRoomy) -> {
            double end = labelStart(left, plot) + surface.widthOf(left.label(), TextStyle.TICK);
            return labelStart(right, plot) - end >= (isRoomy ? 4 : 1) * digit;
        });
    }

    private interface Spacing {
        boolean allows(Tick lower, Tick higher, boolean isRoomy);
    }

    /** The densest ticks that are well apart. Names, and numbers that would be too few, need only not touch. */
    private List<Tick> choose(Scale scale, Spacing spacing) {
        List<Tick> tight = null;
        for (List<Tick> offered : content.ticks(scale)) {
            List<Tick> ticks = content.hasNames(scale) ? shortened(offered) : offered;
            List<Tick> labelled = new ArrayList<>(ticks);
            labelled.removeIf(Tick::isMinor);
            labelled.sort(Comparator.comparingDouble(Tick::fraction));
            if (tight != null && labelled.size() < FEWEST_TICKS) {
                return tight;
            }
            if (fits(labelled, spacing, !content.hasNames(scale))) {
                return ticks;
            }
            if (fits(labelled, spacing, false)) {
                tight = ticks;
            }
        }
        return tight == null ? List.of() : tight;
    }

    private List<Tick> shortened(List<Tick> names) {
        List<Tick> shown = new ArrayList<>();
        for (Tick name : names) {
            shown.add(new Tick(
                    name.fraction(), Labels.fit(name.label(), WIDEST_NAME * surface.width, surface, TextStyle.TICK)));
        }
        return shown;
    }

    private static boolean fits(List<Tick> ticks, Spacing spacing, boolean isRoomy) {
        for (int i = 1; i < ticks.size(); i++) {
            if (!spacing.allows(ticks.get(i - 1), ticks.get(i), isRoomy)) {
                return false;
            }
        }
        return true;
    }
}
