package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.observer.Thresholds;
import org.eigenscript.syntax.Subjects;
import org.eigenscript.vm.library.Arguments;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.Special;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** These tune the observer, classify its snapshots and read the history of assignments. */
final class ObserverBuiltins {
    private static final int WARNING_DECIMALS = 6;

    private ObserverBuiltins() {}

    @Builtin(
            name = "report",
            doc = "The band of a variable's trajectory. It must be written `report of name`.",
            effect = READS,
            pure = true)
    @SuppressWarnings("DoNotCallSuggester") // Only a call through another name arrives here.
    static long report(Caller caller, long subject) {
        throw ScriptError.value(Subjects.needsName("report of"));
    }

    @Builtin(
            name = "observe",
            doc = "`[band, entropy, dH, previous dH]` of a variable. It must be written `observe of name`.",
            effect = READS,
            pure = true)
    @SuppressWarnings("DoNotCallSuggester")
    static long observe(Caller caller, long subject) {
        throw ScriptError.value(Subjects.needsName("observe of"));
    }

    @Builtin(
            name = "classify",
            doc = "The band of a snapshot made by `trajectory of x`, judged by its values."
                    + " `classify of [snapshot, \"entropy\"]` judges by its entropy.",
            effect = READS,
            pure = true)
    static long classify(Caller caller, long snapshot) {
        if (!Value.isList(snapshot) || Lists.size(snapshot) == 0) {
            return caller.observer().classify(snapshot, false);
        }
        Arguments.requireAtMost("classify", 2, Lists.size(snapshot));
        boolean byEntropy = Lists.size(snapshot) > 1 && namesEntropy(Lists.get(snapshot, 1));
        return caller.observer().classify(Lists.get(snapshot, 0), byEntropy);
    }

    private static boolean namesEntropy(long channel) {
        return switch (Value.isString(channel) ? Strings.text(channel) : "") {
            case "entropy" -> true;
            case "value" -> false;
            default -> throw ScriptError.value("classify: channel must be \"value\" or \"entropy\"");
        };
    }

    @Builtin(
            name = "set_observer_thresholds",
            doc = "Sets the observer's tolerances and says so on stderr. All three must be positive, and `zero` below"
                    + " `small`.",
            usage = "set_observer_thresholds requires [dh_zero, dh_small, h_low]")
    static void setThresholds(Caller caller, double zero, double small, double lowEntropy) {
        caller.observer().thresholds().set(zero, small, lowEntropy);
        // The three escapes are the UTF-8 bytes of a dash.
        caller.host()
                .console()
                .err("Warning: observer thresholds changed \342\200\224 dh_zero=" + fixed(zero) + " dh_small="
                        + fixed(small) + " h_low=" + fixed(lowEntropy) + "\n");
    }

    private static String fixed(double number) {
        return new BigDecimal(number)
                .setScale(WARNING_DECIMALS, RoundingMode.HALF_EVEN)
                .toPlainString();
    }

    @Builtin(
            name = "get_observer_thresholds",
            doc = "`[dh_zero, dh_small, h_low]`, at first `[0.001, 0.01, 0.1]`.",
            effect = READS,
            pure = true)
    static long getThresholds(Caller caller, Heap heap) {
        Thresholds thresholds = caller.observer().thresholds();
        long list = Lists.create(heap, 3);
        Lists.addToFresh(heap, list, Value.of(thresholds.zero()));
        Lists.addToFresh(heap, list, Value.of(thresholds.small()));
        Lists.addToFresh(heap, list, Value.of(thresholds.lowEntropy()));
        return list;
    }

    @Builtin(
            name = "state_at",
            special = Special.READ_HISTORY,
            doc = "A dict of each name's latest value among those assigned at or above `line`.",
            effect = READS,
            pure = true)
    static long stateAt(Caller caller, long line) {
        return caller.history().stateAt(line);
    }

    @Builtin(
            name = "record_history",
            special = Special.START_HISTORY,
            doc = "Starts recording every name's assignments, or with 0 stops all recording. Returns the earlier"
                    + " setting.")
    static int recordHistory(
            Caller caller,
            @Param(error = "record_history requires a number flag (nonzero=on, 0=off), got {type}") double flag) {
        return caller.history().setRecording(flag != 0) ? 1 : 0;
    }
}
