package org.eigenscript.repl;

import java.util.Arrays;
import org.eigenscript.builtins.plot.Plots;
import org.eigenscript.builtins.plot.Terminal;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.plot.TerminalSurface.Palette;
import org.eigenscript.vm.runtime.VmThread;

/** The text of {@code :plot}, which the plot module's code draws. */
final class PlotCommand {
    /** As a terminal's height, it keeps a plot low enough to leave the last entries in view. */
    private static final int ROWS = 16;

    private final VmThread thread;
    private final Screen screen;
    private final Terminal terminal;

    PlotCommand(VmThread thread, Screen screen) {
        this.thread = thread;
        this.screen = screen;
        terminal = new Terminal(
                screen.columns(), ROWS, screen.hasColour() ? Terminal.paletteOf(thread.host()) : Palette.NONE);
    }

    /** The value is owned. */
    String ofValue(long value) {
        int held = thread.heldCount();
        try {
            if (!Plots.isData(thread.hold(value))) {
                throw ScriptError.type(":plot needs a variable, or code that gives a list, a buffer or a dict (got "
                        + Value.typeName(value) + ")");
            }
            return Plots.ofValue(thread, value, terminal);
        } finally {
            thread.releaseHeld(held);
        }
    }

    /** The numbers that the observer remembers of a variable, above its verdict. */
    String ofVariable(String name, long cell) {
        long trajectory = Cells.trajectory(cell);
        String verdict =
                name + ": " + screen.paint(TextRole.STRONG, thread.observer().band(trajectory, Cells.value(cell)));
        long total = trajectory == Value.NULL ? 0 : Trajectories.trailingNumbers(trajectory);
        if (total == 0) {
            return verdict + " (no observed numbers to draw)\n";
        }
        double[] values = new double[(int) Math.min(total, Trajectories.RING)];
        long earlier = Trajectories.numberCount(trajectory) - values.length;
        Arrays.setAll(values, i -> Trajectories.number(trajectory, earlier + i));
        return Plots.ofVariable(thread, values, earlier, terminal) + verdict + " ("
                + (total > values.length ? "last " + values.length + " of " : "")
                + total + (total == 1 ? " value" : " values") + ", latest " + NumberText.of(values[values.length - 1])
                + ")\n";
    }
}
