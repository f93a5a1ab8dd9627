package org.eigenscript.observer;

import org.eigenscript.heap.Trajectories;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.tree.PredicateWord;

/**
 * The bands of a number, judged by its own steps. Relative steps say whether it is at rest. Raw steps catch what
 * dividing by a large value hides: a runaway, or a swing that never dies down.
 */
public final class ValueSignal extends Signal {
    /** The fewest steps that have two halves to compare. */
    public static final int MIN_STEPS = 4;

    private static final double ROUNDING_NOISE = 4 * 0x1p-52;

    /** The least that the recent steps of a runaway are, and the most that those of an approach are, beside the older ones. */
    public static final double UNDIMINISHED = 1 - 1e-9;

    public static final double CONTRACTION = 0.7;

    /** No oscillation has fewer. */
    public static final int FOLD_REVERSALS = 2;

    private static final double FOLD_TRAVEL = 0.3;

    final StepWindow raw = new StepWindow();
    final StepWindow relative = new StepWindow();
    double last;

    ValueSignal(Thresholds thresholds) {
        super(thresholds);
    }

    /** Loads the numbers of a trajectory, which may be null. */
    ValueSignal load(long trajectory) {
        raw.clear();
        relative.clear();
        last = 0;
        long count = trajectory == Value.NULL ? 0 : Trajectories.numberCount(trajectory);
        if (count > 0) {
            long first = Math.max(0, count - 1 - StepWindow.SIZE);
            last = Trajectories.number(trajectory, first);
            for (long index = first + 1; index < count; index++) {
                step(Trajectories.number(trajectory, index));
            }
        }
        return this;
    }

    private void step(double next) {
        raw.add(next - last);
        relative.add((next - last) / (1 + Math.abs(next)));
        last = next;
    }

    /** Takes one more step, and forgets the oldest if the windows are full. */
    void slide(double next) {
        raw.makeRoom();
        relative.makeRoom();
        step(next);
    }

    /** The numbers that the steps lead through, oldest first. One that is lost in the rounding of a later step is zero. */
    double[] retrace() {
        double[] numbers = new double[raw.count() + 1];
        numbers[raw.count()] = last;
        double largest = 0;
        for (int i = raw.count() - 1; i >= 0; i--) {
            largest = Math.max(largest, Math.abs(raw.get(i)));
            double number = Math.clamp(numbers[i + 1] - raw.get(i), -Value.CEILING, Value.CEILING);
            numbers[i] = Math.abs(number) < largest * ROUNDING_NOISE * StepWindow.SIZE ? 0 : number;
        }
        return numbers;
    }

    /** What {@code report_value} says of a variable that has had some numbers, one at least. */
    public static String report(Thresholds thresholds, double[] numbers) {
        ValueSignal signal = new ValueSignal(thresholds);
        int first = Math.max(0, numbers.length - 1 - StepWindow.SIZE);
        signal.last = numbers[first];
        for (int index = first + 1; index < numbers.length; index++) {
            signal.step(numbers[index]);
        }
        return signal.report();
    }

    @Override
    boolean holds(PredicateWord word, double tolerance) {
        return switch (word) {
            case CONVERGED -> relative.isAllBelow(tolerance) && canRest();
            case STABLE -> relative.isAllBelow(tolerance) && relative.flips(thresholds.zero()) == 0 && canRest();
            case EQUILIBRIUM -> relative.isCentred(tolerance) && canRest();
            case IMPROVING -> !isSaturated() && isClosingIn();
            case DIVERGING -> isSaturated() || isRunningAway();
            case OSCILLATING -> relative.flips(thresholds.zero()) >= StepWindow.FLIPS || isAlternating() || isFolding();
        };
    }

    @Override
    String report() {
        return relative.count() == 0 ? EQUILIBRIUM : super.report();
    }

    @Override
    String fallback() {
        return !relative.isFull() && relative.isAllBelow(thresholds.small()) ? STABLE : MOVING;
    }

    private boolean canRest() {
        return relative.isFull() && !isSaturated() && !isRunningAway() && !isAlternating();
    }

    /** At the ceiling the steps are zero only because arithmetic clamps. */
    private boolean isSaturated() {
        return Math.abs(last) >= Value.CEILING;
    }

    private double noise() {
        return ROUNDING_NOISE * (1 + Math.abs(last));
    }

    /** Where the recent half starts. */
    private int middle() {
        return raw.count() - raw.count() / 2;
    }

    private boolean isUndiminished() {
        if (raw.count() < MIN_STEPS) {
            return false;
        }
        double older = raw.meanMagnitude(0, middle());
        double recent = raw.meanMagnitude(middle(), raw.count());
        return older > noise() && recent > noise() && recent >= older * UNDIMINISHED;
    }

    private boolean isRunningAway() {
        return raw.isOneWay() && isUndiminished();
    }

    private boolean isAlternating() {
        return raw.flips(noise()) >= StepWindow.FLIPS && isUndiminished();
    }

    /** A swing slower than the window: the value travels far and ends near where it began. */
    private boolean isFolding() {
        return raw.isFull()
                && raw.reversals(noise()) >= FOLD_REVERSALS
                && !relative.isAllBelow(thresholds.zero())
                && Math.abs(raw.sum()) <= FOLD_TRAVEL * raw.sumOfMagnitudes(0, raw.count());
    }

    private boolean isClosingIn() {
        int count = raw.count();
        if (count < MIN_STEPS || !raw.isOneWay() || relative.isAllBelow(thresholds.zero())) {
            return false;
        }
        double older = raw.meanMagnitude(0, middle());
        double recent = raw.meanMagnitude(middle(), count);
        return older > noise()
                && recent > noise()
                && recent <= CONTRACTION * older
                && raw.maxMagnitude(middle(), count) <= CONTRACTION * raw.maxMagnitude(0, middle());
    }
}
