package org.eigenscript.observer;

/**
 * The latest steps of some quantity, oldest first, and the statistics that bands are made of. Sums run from the newest
 * step: when a window's steps cancel, rounding decides the sign of the sum, and so the band.
 */
final class StepWindow {
    static final int SIZE = 10;

    /** This many changes of sign make an oscillation. */
    static final int FLIPS = 4;

    private final double[] steps = new double[SIZE];
    private int count;

    void clear() {
        count = 0;
    }

    void add(double step) {
        steps[count++] = step;
    }

    /** Drops the oldest step, if no other would fit. */
    void makeRoom() {
        if (isFull()) {
            System.arraycopy(steps, 1, steps, 0, --count);
        }
    }

    int count() {
        return count;
    }

    boolean isFull() {
        return count == SIZE;
    }

    double get(int index) {
        return steps[index];
    }

    double sum() {
        double sum = 0;
        for (int i = count - 1; i >= 0; i--) {
            sum += steps[i];
        }
        return sum;
    }

    double sumOfMagnitudes(int from, int to) {
        double sum = 0;
        for (int i = to - 1; i >= from; i--) {
            sum += Math.abs(steps[i]);
        }
        return sum;
    }

    double meanMagnitude(int from, int to) {
        return sumOfMagnitudes(from, to) / (to - from);
    }

    double maxMagnitude(int from, int to) {
        double max = 0;
        for (int i = from; i < to; i++) {
            max = Math.max(max, Math.abs(steps[i]));
        }
        return max;
    }

    boolean isAllBelow(double magnitude) {
        for (int i = 0; i < count; i++) {
            if (Math.abs(steps[i]) >= magnitude) {
                return false;
            }
        }
        return true;
    }

    /** How many steps go further than a distance in a direction, which is 1 or -1. */
    int countBeyond(int direction, double distance) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            if (steps[i] * direction > distance) {
                found++;
            }
        }
        return found;
    }

    /** Whether every step goes the same way, with no pause. */
    boolean isOneWay() {
        for (int i = 0; i < count - 1; i++) {
            if (!(steps[i] * steps[count - 1] > 0)) {
                return false;
            }
        }
        return true;
    }

    /** How many neighbours differ in sign while both are larger than some noise. */
    int flips(double noise) {
        int flips = 0;
        for (int i = 1; i < count; i++) {
            if (steps[i - 1] * steps[i] < 0 && Math.abs(steps[i - 1]) > noise && Math.abs(steps[i]) > noise) {
                flips++;
            }
        }
        return flips;
    }

    /** How often the direction changes, passing over steps that are no larger than some noise. */
    int reversals(double noise) {
        int reversals = 0;
        double direction = 0;
        for (int i = 0; i < count; i++) {
            if (Math.abs(steps[i]) > noise) {
                if (direction * steps[i] < 0) {
                    reversals++;
                }
                direction = Math.signum(steps[i]);
            }
        }
        return reversals;
    }

    /** Whether both the mean and the standard deviation are below a tolerance. */
    boolean isCentred(double tolerance) {
        double mean = sum() / count;
        if (!(Math.abs(mean) < tolerance)) {
            return false;
        }
        double squares = 0;
        for (int i = count - 1; i >= 0; i--) {
            squares += (steps[i] - mean) * (steps[i] - mean);
        }
        return squares / count < tolerance * tolerance;
    }
}
