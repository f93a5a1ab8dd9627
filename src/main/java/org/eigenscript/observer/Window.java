package org.eigenscript.observer;

/** The latest steps of some quantity, oldest first, and the statistics that bands are made of. It is reused. */
final class Window {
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
        for (int i = 0; i < count; i++) {
            sum += steps[i];
        }
        return sum;
    }

    double sumOfMagnitudes(int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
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

    /** Whether both the mean and the standard deviation are below a tolerance. */
    boolean isCentred(double tolerance) {
        double mean = sum() / count;
        if (!(Math.abs(mean) < tolerance)) {
            return false;
        }
        double squares = 0;
        for (int i = 0; i < count; i++) {
            squares += (steps[i] - mean) * (steps[i] - mean);
        }
        return squares / count < tolerance * tolerance;
    }
}
