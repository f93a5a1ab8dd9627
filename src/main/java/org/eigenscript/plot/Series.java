package org.eigenscript.plot;

import org.jspecify.annotations.Nullable;

/** Points with a name, which may be empty. With no x values, a point's x is its index. */
public final class Series {
    final String name;
    final boolean isJoined;
    private final double @Nullable [] x;
    private final double[] y;

    /** The arrays are of one length, and are not copied. */
    public Series(String name, double @Nullable [] x, double[] y, boolean isJoined) {
        this.name = name;
        this.x = x;
        this.y = y;
        this.isJoined = isJoined;
    }

    public int size() {
        return y.length;
    }

    public boolean hasX() {
        return x != null;
    }

    public double x(int index) {
        return x == null ? index : x[index];
    }

    public double y(int index) {
        return y[index];
    }
}
