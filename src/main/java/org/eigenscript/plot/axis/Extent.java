package org.eigenscript.plot.axis;

/** The range of the values along an axis. */
public final class Extent {
    private final Axis axis;
    private double low = Double.POSITIVE_INFINITY;
    private double high = Double.NEGATIVE_INFINITY;
    private boolean isWhole = true;

    public Extent(Axis axis) {
        this.axis = axis;
    }

    /** Takes in a value that the axis can place. */
    public void add(double value) {
        if (value < low) {
            low = value;
        }
        if (value > high) {
            high = value;
        }
        isWhole = isWhole && value == Math.rint(value);
    }

    public boolean isEmpty() {
        return low > high;
    }

    public double low() {
        return low;
    }

    public double high() {
        return high;
    }

    public boolean isWhole() {
        return isWhole;
    }

    /** The axis's own limits, or else the values' with a share of their range to spare at each end. */
    public Scale scale(double margin) {
        double from = Double.isNaN(axis.min()) ? low : axis.min();
        double to = Double.isNaN(axis.max()) ? high : axis.max();
        // With one limit, the data may lie wholly beyond it.
        from = Double.isNaN(axis.min()) ? Math.min(from, to) : from;
        to = Math.max(from, to);
        Scale wide = Scale.around(axis, from, to, isWhole && !isEmpty()).widened(margin);
        return wide.between(Double.isNaN(axis.min()) ? wide.low() : from, Double.isNaN(axis.max()) ? wide.high() : to);
    }
}
