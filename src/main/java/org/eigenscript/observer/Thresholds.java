package org.eigenscript.observer;

import java.util.HashSet;
import java.util.Set;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.syntax.tree.PredicateWord;

/** The three lines that divide motion into bands. All the threads of a VM share one set. */
public final class Thresholds {
    private double zero;
    private double small;
    private double lowEntropy;

    public Thresholds() {
        reset();
    }

    public void reset() {
        set(0.001, 0.01, 0.1);
    }

    private final Set<Long> contexts = new HashSet<>();

    /** Keeps the copies in a thread's {@link Context} up to date from now on. */
    synchronized void copyTo(long context) {
        contexts.add(context);
        write(context);
    }

    private void write(long context) {
        Memory.putDouble(context + Context.NO_MOTION, zero);
        Memory.putDouble(context + Context.SMALL_MOTION, small);
    }

    /** {@code dh_zero}: a step below this is no motion. */
    public double zero() {
        return zero;
    }

    /** {@code dh_small}: a step below this has no direction worth naming. */
    public double small() {
        return small;
    }

    /** How small the steps of a value at rest must be, where a question gives no tolerance of its own. */
    double tolerance(PredicateWord word) {
        return word == PredicateWord.STABLE ? small : zero;
    }

    /** {@code h_low}: an entropy below this is little information. */
    public double lowEntropy() {
        return lowEntropy;
    }

    /** Changes all three, or raises and changes none. */
    public synchronized void set(double newZero, double newSmall, double newLowEntropy) {
        if (newZero <= 0 || newSmall <= 0 || newLowEntropy <= 0) {
            throw ScriptError.value("observer thresholds must be positive");
        }
        if (newZero >= newSmall) {
            throw ScriptError.value("dh_zero must be less than dh_small");
        }
        zero = newZero;
        small = newSmall;
        lowEntropy = newLowEntropy;
        for (long context : contexts) {
            write(context);
        }
    }
}
