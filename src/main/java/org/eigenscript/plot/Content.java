package org.eigenscript.plot;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.plot.axis.Scale;
import org.eigenscript.plot.axis.Tick;
import org.eigenscript.plot.axis.Ticks;
import org.jspecify.annotations.Nullable;

/** What a chart has inside its axes. */
public abstract sealed class Content permits Curves, Histogram, HeatMap {
    /** A line of the legend. */
    record Key(String name, Ink ink, boolean isLine) {}

    /** The room left around the data, as a share of its range. */
    static final double MARGIN = 0.03;

    /** A loop over the data checks for a stop whenever its index has none of these bits. */
    static final int STOP_MASK = 0xFFFF;

    private static final int KEYS_OF_MANY = 5;

    abstract Scale across();

    abstract Scale up();

    abstract void draw(Surface surface, Box plot, Runnable checkStop);

    /** How many series there are to tell apart. */
    public abstract int seriesCount();

    /** The sets of ticks that one of its scales may have, densest first. */
    List<List<Tick>> ticks(Scale scale) {
        return Ticks.choices(scale);
    }

    /** Whether the ticks of one of its scales are users' text. */
    boolean hasNames(Scale scale) {
        return false;
    }

    /** The part of the room for the plot that it wants. */
    Box within(Box room, Surface surface) {
        return room;
    }

    List<Key> legend() {
        return List.of();
    }

    /** What the colours of the ramp stand for, if it uses them. */
    @Nullable
    Scale colours() {
        return null;
    }

    @Nullable
    Verdicts verdicts() {
        return null;
    }

    /** The verdicts that have a lane under the plot. */
    public List<String> lanes() {
        Verdicts verdicts = verdicts();
        return verdicts == null ? List.of() : verdicts.lanes();
    }

    /** How many values are not drawn because a log axis has no place for them. */
    abstract long leftOut();

    /** A key for each series that has a name. If they are too many to tell apart, a few show the order of the colours. */
    static List<Key> keys(List<Series> series) {
        List<Key> keys = new ArrayList<>();
        int count = series.size() <= Ink.MOST_DISTINCT ? series.size() : KEYS_OF_MANY;
        for (int key = 0; key < count; key++) {
            int index = count == series.size() ? key : key * (series.size() - 1) / (count - 1);
            Series one = series.get(index);
            if (!one.name.isEmpty()) {
                String name = count < series.size() && key < count - 1 ? one.name + " …" : one.name;
                keys.add(new Key(name, Ink.ofSeries(index, series.size()), one.isJoined));
            }
        }
        return keys;
    }

    static Undrawable nothingToDraw(long leftOut) {
        return new Undrawable(
                leftOut > 0
                        ? "a log axis needs values above 0, and there are none"
                        : "there is nothing to draw: the data is empty, or all of it is null");
    }
}
