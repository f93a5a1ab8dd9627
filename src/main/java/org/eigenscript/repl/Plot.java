package org.eigenscript.repl;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.runtime.VmThread;

/** Draws the numbers that the observer remembers of a variable, oldest first, above its verdict. */
final class Plot {
    private static final int ROWS = 9;
    private static final int STEP = 3;
    private static final int LABEL_DIGITS = 4;

    private Plot() {}

    static String of(VmThread thread, String name, long cell, Screen screen) {
        long trajectory = Cells.trajectory(cell);
        long band = thread.observer().report(trajectory, Cells.value(cell));
        String verdict = name + ": " + screen.paint(TextRole.STRONG, Strings.text(band));
        thread.heap().release(band);
        long total = trajectory == Value.NULL ? 0 : Trajectories.trailingNumbers(trajectory);
        if (total == 0) {
            return verdict + " (no observed numbers to draw)\n";
        }
        double[] values = new double[(int) Math.min(total, Trajectories.RING)];
        long first = Trajectories.numberCount(trajectory) - values.length;
        Arrays.setAll(values, i -> Trajectories.number(trajectory, first + i));
        return chart(values, screen) + verdict + " (" + (total > values.length ? "last " + values.length + " of " : "")
                + total + (total == 1 ? " value" : " values") + ", latest " + NumberText.of(values[values.length - 1])
                + ")\n";
    }

    private static String chart(double[] values, Screen screen) {
        double low = Arrays.stream(values).min().orElseThrow();
        double high = Arrays.stream(values).max().orElseThrow();
        int rows = low == high ? 1 : ROWS;
        int digits = LABEL_DIGITS;
        while (low != high && label(low, digits).equals(label(high, digits))) {
            digits++;
        }
        String top = label(high, digits);
        String bottom = label(low, digits);
        int margin = Math.max(top.length(), bottom.length());
        StringBuilder out = new StringBuilder();
        for (int row = rows - 1; row >= 0; row--) {
            String label = row == 0 ? bottom : row == rows - 1 ? top : "";
            StringBuilder line = new StringBuilder(" ".repeat(margin - label.length()) + label + " ");
            line.append(screen.paint(TextRole.FAINT, glyph(screen, label.isEmpty() ? "│" : "┤", "|")));
            for (double value : values) {
                boolean isHere = Math.round(share(value, low, high) * (rows - 1)) == row;
                line.append(Screen.pad(
                        " " + (isHere ? screen.paint(TextRole.BUILTIN, glyph(screen, "●", "*")) : ""), STEP));
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
        String axis = glyph(screen, "└", "+") + glyph(screen, "─", "-").repeat(STEP * values.length);
        return out + " ".repeat(margin + 1) + screen.paint(TextRole.FAINT, axis) + "\n";
    }

    /** How far up a range a value lies, from 0 to 1. The widest ranges overflow unless they are halved. */
    private static double share(double value, double low, double high) {
        double scale = Double.isInfinite(high - low) ? 0.5 : 1;
        return low == high ? 0 : (value * scale - low * scale) / (high * scale - low * scale);
    }

    private static String label(double value, int digits) {
        boolean isWhole = value == Math.rint(value) && Math.abs(value) < 1e15;
        return NumberText.of(
                isWhole
                        ? value
                        : new BigDecimal(value).round(new MathContext(digits)).doubleValue());
    }

    private static String glyph(Screen screen, String drawn, String ascii) {
        return screen.isRich() ? Bytes.fromPlatform(drawn) : ascii;
    }
}
