package org.eigenscript.observer;

import org.eigenscript.heap.ScriptError;

/** The three lines that divide motion into bands. All the threads of a VM share one set. */
public final class Thresholds {
    private double zero = 0.001;
    private double small = 0.01;
    private double lowEntropy = 0.1;

    /** {@code dh_zero}: a step below this is no motion. */
    public double zero() {
        return zero;
    }

    /** {@code dh_small}: a step below this has no direction worth naming. */
    public double small() {
        return small;
    }

    /** {@code h_low}: an entropy below this is little information. */
    public double lowEntropy() {
        return lowEntropy;
    }

    /** Changes all three, or raises and changes none. */
    public void set(double newZero, double newSmall, double newLowEntropy) {
        if (newZero <= 0 || newSmall <= 0 || newLowEntropy <= 0) {
            throw ScriptError.value("observer thresholds must be positive");
        }
        if (newZero >= newSmall) {
            throw ScriptError.value("dh_zero must be less than dh_small");
        }
        zero = newZero;
        small = newSmall;
        lowEntropy = newLowEntropy;
    }
}
