package org.eigenscript.observer;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.Value;

/** The entropies along a trajectory. Those of numbers are worked out here, as late and as seldom as possible. */
final class EntropyTrail {

    private final Entropy entropy;

    EntropyTrail(Heap heap) {
        entropy = new Entropy(heap);
    }

    /** Observes a value that is not a number. */
    void add(long trajectory, long value) {
        catchUp(trajectory);
        Trajectories.addOther(trajectory, entropy.of(value));
    }

    /** Brings the entropy ring up to date, as far back as a window reaches. */
    private void catchUp(long trajectory) {
        long count = Trajectories.numberCount(trajectory);
        long first = Math.max(Trajectories.numbersMeasured(trajectory), count - 1 - StepWindow.SIZE);
        for (long index = first; index < count; index++) {
            Trajectories.addMeasured(trajectory, index, entropy.ofNumber(Trajectories.number(trajectory, index)));
        }
    }

    /** The entropy at the latest observation, or zero. The trajectory may be null. */
    double latest(long trajectory) {
        return Leeway.known(latestOrNan(trajectory));
    }

    double latestOrNan(long trajectory) {
        return Trajectories.isObserved(trajectory) ? ago(trajectory, 0) : 0;
    }

    /** The entropy of a binding as it is now, which a mutation may have moved. Null keeps the latest reading. */
    double now(long trajectory, long value) {
        return value == Value.NULL || !Trajectories.isObserved(trajectory) ? latest(trajectory) : entropy.of(value);
    }

    double entropyOf(long value) {
        return entropy.of(value);
    }

    /** The change that an observation made, counting back from the latest, or zero. The trajectory may be null. */
    double change(long trajectory, int age) {
        return Leeway.known(changeOrNan(trajectory, age));
    }

    double changeOrNan(long trajectory, int age) {
        if (hidesNumbers(trajectory)) {
            return Double.NaN;
        }
        if (trajectory == Value.NULL || unmeasured(trajectory) + Trajectories.entropyCount(trajectory) < age + 2) {
            return 0;
        }
        return ago(trajectory, age) - ago(trajectory, age + 1);
    }

    /** Whether its only entropy is that of a value which was not measured, and for which earlier numbers were dropped. */
    private static boolean hidesNumbers(long trajectory) {
        return trajectory != Value.NULL
                && Trajectories.entropyCount(trajectory) == 1
                && Trajectories.numbersMeasured(trajectory) > 0
                && Double.isNaN(Trajectories.entropy(trajectory, 0));
    }

    private static long unmeasured(long trajectory) {
        return Trajectories.numberCount(trajectory) - Trajectories.numbersMeasured(trajectory);
    }

    private double ago(long trajectory, int age) {
        long unmeasured = unmeasured(trajectory);
        return age < unmeasured
                ? entropy.ofNumber(Trajectories.number(trajectory, Trajectories.numberCount(trajectory) - 1 - age))
                : Trajectories.entropy(trajectory, Trajectories.entropyCount(trajectory) - 1 - (age - unmeasured));
    }

    /** Fills a window with the latest changes. The trajectory may be null. */
    void load(long trajectory, StepWindow changes) {
        changes.clear();
        if (trajectory == Value.NULL) {
            return;
        }
        if (hidesNumbers(trajectory)) {
            throw Leeway.unrecorded();
        }
        catchUp(trajectory);
        long count = Trajectories.entropyCount(trajectory);
        for (long index = Math.max(1, count - StepWindow.SIZE); index < count; index++) {
            changes.add(Leeway.known(
                    Trajectories.entropy(trajectory, index) - Trajectories.entropy(trajectory, index - 1)));
        }
    }
}
