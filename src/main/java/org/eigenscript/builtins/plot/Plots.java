package org.eigenscript.builtins.plot;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Observer;
import org.eigenscript.platform.Bytes;
import org.eigenscript.plot.Chart;
import org.eigenscript.plot.Content;
import org.eigenscript.plot.Curves;
import org.eigenscript.plot.Series;
import org.eigenscript.plot.Undrawable;
import org.eigenscript.plot.Verdicts;
import org.eigenscript.plot.axis.Axis;
import org.eigenscript.vm.library.Caller;

/** Draws script values, for the plot module and for the REPL. Values are borrowed, and text is returned as a byte string. */
public final class Plots {
    private Plots() {}

    /** The x values and the options may be null. */
    static byte[] draw(Caller caller, Kind kind, long xs, long data, long dict, Terminal terminal) {
        Call call = new Call(caller, kind.function());
        refuseSpreadList(call, kind, xs, data, dict);
        Options options = new Options(call, dict, kind.options());
        Output output = new Output(call, options, terminal);
        try {
            String title = Bytes.toPlatform(options.text("title"));
            return output.draw(call, new Chart(title, new Contents(call, options).of(kind, xs, data)));
        } catch (Undrawable e) {
            throw call.wrongValue(Bytes.fromPlatform(Objects.requireNonNull(e.getMessage())));
        } catch (OutOfMemoryError e) {
            throw call.overLimit("there is not enough memory for so large a plot");
        }
    }

    /** The items of a literal list arrive as arguments, unless it is in parentheses. */
    private static void refuseSpreadList(Call call, Kind kind, long xs, long data, long dict) {
        String advice =
                "; the brackets after 'of' hold the arguments, so one list needs parentheses: " + call.function();
        if (kind == Kind.TRAJECTORY && xs == Value.NULL && Value.isNumber(data)) {
            throw call.wrongValue("the data is one number; pass a list of the values, or (trajectory of x)");
        }
        if (Value.isNumber(xs) || Value.isNumber(data)) {
            throw call.wrongValue("the data is a number" + advice + " of ([3, 1, 2])");
        }
        if (Value.isList(dict)) {
            throw call.wrongValue("the options are a list" + advice + " of ([[0, 3], [10, 1]])");
        }
    }

    /** Whether {@link #ofValue} may be able to draw it. */
    public static boolean isData(long value) {
        return Samples.isSequence(value) || Value.isDict(value);
    }

    /** A value as the kind of plot that suits it, in text. */
    public static String ofValue(Caller caller, long data, Terminal terminal) {
        Kind kind = Observer.isSnapshot(caller.heap(), data)
                ? Kind.TRAJECTORY
                : Samples.isMatrix(data) && Samples.columns(data) != 2 ? Kind.HEATMAP : Kind.LINE;
        return Bytes.decode(draw(caller, kind, Value.NULL, data, Value.NULL, terminal));
    }

    /**
     * The latest numbers of a variable with their verdicts, in text.
     *
     * @param earlier how many it had before them
     */
    public static String ofVariable(Caller caller, double[] numbers, long earlier, Terminal terminal) {
        Call call = new Call(caller, Kind.TRAJECTORY.function());
        double[] steps = new double[numbers.length];
        Arrays.setAll(steps, i -> (double) earlier + i);
        Series series = new Series("", steps, numbers, true);
        Verdicts verdicts = new Verdicts(series, VerdictTrail.of(call, series, earlier == 0));
        Output output = new Output(call, new Options(call, Value.NULL, List.of()), terminal);
        try {
            Content content = new Curves(List.of(series), Axis.PLAIN, Axis.PLAIN, verdicts, () -> {});
            return Bytes.decode(output.draw(call, new Chart("", content)));
        } catch (Undrawable e) {
            throw call.wrongValue(Objects.requireNonNull(e.getMessage()));
        }
    }
}
