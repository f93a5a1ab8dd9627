package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.eigenscript.plot.axis.Scale;
import org.jspecify.annotations.Nullable;

/**
 * The observer's verdicts along a series. Each has a lane under the plot, marked wherever it held, so that one that held for a
 * single step among a million still shows.
 */
public final class Verdicts {
    private static final Map<String, Integer> COLOURS = Map.of(
            "improving", 0x2CA02C,
            "converged", 0x1F77B4,
            "stable", 0x17BECF,
            "equilibrium", 0x9467BD,
            "oscillating", 0xFF7F0E,
            "diverging", 0xD62728);

    private static final int OTHER_COLOUR = 0x7F7F7F;
    private static final double TINT = 0.11;

    private final Series series;
    private final @Nullable String[] verdicts;
    private final List<String> lanes = new ArrayList<>();

    /** There is a verdict for each point, or null where it is not known. */
    public Verdicts(Series series, @Nullable String[] verdicts) {
        this.series = series;
        this.verdicts = verdicts;
        for (String verdict : verdicts) {
            if (verdict != null && !lanes.contains(verdict)) {
                lanes.add(verdict);
            }
        }
    }

    /** The verdicts that occur, in the order in which they first do. */
    List<String> lanes() {
        return lanes;
    }

    /** Marks the lanes, which lie under the plot, and tints each column of the plot by the verdict that held longest there. */
    void draw(Surface surface, Box plot, Box under, Scale across, Runnable checkStop) {
        double side = surface.measures.cellWidth();
        int columns = (int) Math.ceil(plot.width() / side);
        double[][] held = held(across, columns, checkStop);
        int[] longest = new int[columns];
        for (int lane = 0; lane < lanes.size(); lane++) {
            for (int column = 0; column < columns; column++) {
                longest[column] = held[lane][column] > held[longest[column]][column] ? lane : longest[column];
            }
        }
        double height = under.height() / lanes.size();
        for (int lane = 0; lane < lanes.size(); lane++) {
            Ink ink = new Ink(COLOURS.getOrDefault(lanes.get(lane), OTHER_COLOUR), ' ');
            BitSet marked = new BitSet();
            BitSet tinted = new BitSet();
            for (int column = 0; column < columns; column++) {
                marked.set(column, held[lane][column] > 0);
                tinted.set(column, marked.get(column) && longest[column] == lane && ink.rgb() != OTHER_COLOUR);
            }
            for (Box run : runs(tinted, plot, side)) {
                surface.tint(run, ink, TINT);
            }
            for (Box run :
                    runs(marked, new Box(under.left(), under.top() + lane * height, under.width(), height), side)) {
                surface.stripe(run, ink);
            }
        }
    }

    /** For each lane and column, a weight that is above 0 if the verdict held there. It holds from its point to the next. */
    private double[][] held(Scale across, int columns, Runnable checkStop) {
        double[][] held = new double[lanes.size()][columns];
        double next = across.fraction(series.x(0)) * columns;
        double lastStep = 0;
        for (int i = 0; i < verdicts.length; i++) {
            if ((i & Content.STOP_MASK) == 0) {
                checkStop.run();
            }
            double from = next;
            next = i + 1 < verdicts.length ? across.fraction(series.x(i + 1)) * columns : from + lastStep;
            lastStep = next - from;
            double to = next > from ? next : from;
            if (verdicts[i] != null && from <= columns && to >= 0) {
                double[] lane = held[lanes.indexOf(verdicts[i])];
                int first = (int) Math.min(Math.max(0, from), columns - 1);
                int end = Math.max(first + 1, (int) Math.min(to, columns));
                for (int column = first; column < end; column++) {
                    lane[column]++;
                }
            }
        }
        return held;
    }

    private static List<Box> runs(BitSet columns, Box row, double side) {
        List<Box> runs = new ArrayList<>();
        for (int from = columns.nextSetBit(0); from >= 0; ) {
            int to = columns.nextClearBit(from);
            runs.add(new Box(row.left() + from * side, row.top(), (to - from) * side, row.height()));
            from = columns.nextSetBit(to);
        }
        return runs;
    }
}
