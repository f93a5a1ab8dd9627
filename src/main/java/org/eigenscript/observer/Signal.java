package org.eigenscript.observer;

import java.util.Locale;
import org.eigenscript.syntax.tree.PredicateWord;

/** One signal of a trajectory, loaded into windows so that it can be sorted into bands. */
abstract sealed class Signal permits ValueSignal, EntropySignal {
    static final String MOVING = "moving";

    /** A report names the first of these that holds. */
    private static final PredicateWord[] PRIORITY = {
        PredicateWord.OSCILLATING,
        PredicateWord.DIVERGING,
        PredicateWord.IMPROVING,
        PredicateWord.CONVERGED,
        PredicateWord.EQUILIBRIUM,
        PredicateWord.STABLE
    };

    private static final String[] LABELS = new String[PRIORITY.length];

    static {
        for (int i = 0; i < PRIORITY.length; i++) {
            LABELS[i] = label(PRIORITY[i]);
        }
    }

    static final String EQUILIBRIUM = label(PredicateWord.EQUILIBRIUM);
    static final String STABLE = label(PredicateWord.STABLE);

    final Thresholds thresholds;

    Signal(Thresholds thresholds) {
        this.thresholds = thresholds;
    }

    static String label(PredicateWord word) {
        return word.name().toLowerCase(Locale.ROOT);
    }

    /** The tolerance matters only to a word that {@linkplain PredicateWord#takesTolerance takes one}. */
    abstract boolean holds(PredicateWord word, double tolerance);

    /** What to report when no predicate holds. */
    abstract String fallback();

    String report() {
        for (int i = 0; i < PRIORITY.length; i++) {
            if (holds(PRIORITY[i], thresholds.tolerance(PRIORITY[i]))) {
                return LABELS[i];
            }
        }
        return fallback();
    }
}
