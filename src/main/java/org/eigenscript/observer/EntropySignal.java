package org.eigenscript.observer;

import org.eigenscript.syntax.tree.PredicateWord;

/** The bands of anything that is not a number, judged by the changes in its entropy. */
final class EntropySignal extends Signal {
    private static final int MIN_STEPS = 3;

    /** A trend needs three steps in five to go its way. */
    private static final int VOTES_NEEDED = 3;

    private static final int VOTES = 5;

    final StepWindow changes = new StepWindow();

    /** The entropy of the value as it is now. */
    double entropy;

    double lastChange;

    EntropySignal(Thresholds thresholds) {
        super(thresholds);
    }

    @Override
    boolean holds(PredicateWord word, double tolerance) {
        return switch (word) {
            case CONVERGED -> changes.isFull() && changes.isAllBelow(tolerance) && entropy < thresholds.lowEntropy();
            case STABLE ->
                changes.isFull()
                        && changes.isAllBelow(tolerance)
                        && entropy >= thresholds.lowEntropy()
                        && changes.flips(thresholds.zero()) == 0;
            case EQUILIBRIUM -> changes.isFull() && changes.isCentred(tolerance);
            case IMPROVING -> hasTrend(-1);
            case DIVERGING -> hasTrend(1);
            case OSCILLATING -> changes.flips(thresholds.zero()) >= StepWindow.FLIPS;
        };
    }

    private boolean hasTrend(int direction) {
        return changes.count() >= MIN_STEPS
                && changes.sum() * direction > 0
                && changes.countBeyond(direction, thresholds.small()) * VOTES >= changes.count() * VOTES_NEEDED;
    }

    @Override
    String fallback() {
        if (changes.isFull()) {
            return MOVING;
        }
        return Math.abs(lastChange) < thresholds.zero() ? EQUILIBRIUM : STABLE;
    }
}
