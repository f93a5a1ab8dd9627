package org.eigenscript.builtins.plot;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.List;
import java.util.Locale;
import org.eigenscript.builtins.support.Blocking;
import org.eigenscript.builtins.support.Numbers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.plot.Series;
import org.eigenscript.plot.TerminalSurface.Palette;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** These are for the plot module, which prints or writes what they draw. */
final class PlotBuiltins {
    /** A tape has a palette by its place here. */
    private static final List<Palette> PALETTES = List.of(Palette.NONE, Palette.INDEXED, Palette.FULL);

    private PlotBuiltins() {}

    @Builtin(
            name = "_plot_terminal",
            tape = TapeRole.EXTRA,
            doc = "The columns, the rows and the palette of standard output.",
            effect = READS)
    static long terminal(Caller caller) {
        Terminal terminal = Blocking.call(caller, Terminal::of);
        int palette = PALETTES.indexOf(terminal.palette());
        return Numbers.list(caller.heap(), terminal.columns(), terminal.rows(), palette);
    }

    @Builtin(
            name = "_plot_draw",
            doc = "The bytes of a plot. The terminal is null unless the plot is to be shown there.",
            effect = READS)
    static long draw(Caller caller, String kind, long xs, long data, long options, long terminal) {
        Kind chosen = Kind.valueOf(kind.toUpperCase(Locale.ROOT));
        return Numbers.stringOfBytes(
                caller.heap(), Plots.draw(caller, chosen, xs, data, options, terminalOf(terminal)));
    }

    /** The list may come from a tape, which anyone can edit. */
    private static Terminal terminalOf(long list) {
        if (!Value.isList(list) || Lists.size(list) != 3) {
            return Terminal.NONE;
        }
        Palette palette = PALETTES.get(Math.clamp((int) Numbers.at(list, 2), 0, PALETTES.size() - 1));
        return new Terminal((int) Numbers.at(list, 0), (int) Numbers.at(list, 1), palette);
    }

    @Builtin(
            name = "_plot_verdicts",
            doc = "Where the verdict on a series of numbers changes.",
            effect = READS,
            pure = true)
    static long verdicts(Caller caller, Heap heap, long values) {
        Call call = new Call(caller, "plot.verdicts");
        Series series = new Series("", null, Samples.of(call, "the data", values), true);
        @Nullable String[] verdicts = VerdictTrail.of(call, series, true);
        long changes = Numbers.heldList(caller, 0);
        for (int step = 1; step < verdicts.length; step++) {
            heap.checkStop(step);
            String verdict = verdicts[step];
            if (verdict != null && !verdict.equals(verdicts[step - 1])) {
                long change = Dicts.create(heap, 2);
                Lists.add(heap, changes, change);
                Dicts.putField(heap, change, "step", Value.of(step));
                Dicts.putField(heap, change, "verdict", Strings.intern(heap, verdict));
            }
        }
        return heap.retain(changes);
    }
}
