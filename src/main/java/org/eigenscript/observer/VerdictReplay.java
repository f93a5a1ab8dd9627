package org.eigenscript.observer;

/** Gives the verdicts that {@code report} would, of a variable that is assigned some numbers in turn. */
public final class VerdictReplay {
    private final ValueSignal signal;
    private boolean hasStarted;

    public VerdictReplay(Thresholds thresholds) {
        signal = new ValueSignal(thresholds);
    }

    /** The verdict once a number has been assigned. */
    public String after(double number) {
        if (hasStarted) {
            signal.slide(number);
        } else {
            signal.last = number;
            hasStarted = true;
        }
        return signal.report();
    }
}
