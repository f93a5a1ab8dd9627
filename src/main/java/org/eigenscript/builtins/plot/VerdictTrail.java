package org.eigenscript.builtins.plot;

import org.eigenscript.heap.Strings;
import org.eigenscript.observer.Observer;
import org.eigenscript.observer.VerdictReplay;
import org.eigenscript.plot.Series;
import org.jspecify.annotations.Nullable;

/** The observer's verdict at each point of a series, or null where it has none to give. */
final class VerdictTrail {
    private VerdictTrail() {}

    /** For the series that was read from some data. A snapshot that is full hides the steps on which its earlier verdicts rested. */
    static @Nullable String[] of(Call call, Series series, long data) {
        if (!Observer.isSnapshot(call.heap(), data)) {
            return of(call, series, true);
        }
        @Nullable String[] verdicts = of(call, series, series.size() <= Observer.WINDOW);
        if (series.size() > 1) {
            verdicts[series.size() - 1] =
                    Strings.text(call.caller().hold(call.caller().observer().classify(data, false)));
        }
        return verdicts;
    }

    /**
     * The first number has taken no step, and so has no verdict. A missing one leaves the verdict as it was, as assigning null does.
     *
     * @param isWhole whether the series starts with the variable's first number, rather than being its latest few
     */
    static @Nullable String[] of(Call call, Series series, boolean isWhole) {
        VerdictReplay replay = new VerdictReplay(call.caller().observer().thresholds());
        @Nullable String[] verdicts = new String[series.size()];
        int unjudged = isWhole ? 1 : Observer.WINDOW;
        String verdict = null;
        for (int i = 0; i < verdicts.length; i++) {
            call.heap().checkStop(i);
            if (!Double.isNaN(series.y(i))) {
                String latest = replay.after(series.y(i));
                verdict = unjudged-- > 0 ? null : latest;
            }
            verdicts[i] = verdict;
        }
        return verdicts;
    }
}
