package org.eigenscript.plot.axis;

/** What the user has said of an axis. A limit that is NaN is left to the data. */
public record Axis(String label, boolean isLog, double min, double max) {
    public static final Axis PLAIN = new Axis("", false, Double.NaN, Double.NaN);

    /** The same, with a label in case it has none. */
    public Axis orLabel(String fallback) {
        return label.isEmpty() ? new Axis(fallback, isLog, min, max) : this;
    }

    /** Whether a value has a place on the axis, if perhaps beyond its limits. */
    public boolean canPlace(double value) {
        return isLog ? value > 0 : !Double.isNaN(value);
    }

    public boolean shows(double value) {
        return canPlace(value) && !(value < min || value > max);
    }
}
