package org.eigenscript.plot.axis;

/** Maps the values of an axis to fractions of its length. */
public final class Scale {
    /** The least range, beside the size of its ends, in which a double has enough steps to place ticks. */
    private static final double FINEST = 0x1p-48;

    private static final double FINEST_LOG = 0x1p-36;
    private static final double SMALLEST = 1e-300;
    private static final double LARGEST = 1.5e308;

    /** The room around constant data, as a share of its size. */
    private static final double CONSTANT_ROOM = 0.1;

    /** So far off the axis that a line towards it has no slope to see, yet safe to multiply. */
    private static final double FAR = 1e100;

    private final Axis axis;
    private final double low;
    private final double high;
    private final boolean isWhole;
    private final double start;
    private final double span;

    /** A scale is whole if only whole numbers make sense as its ticks. */
    public Scale(Axis axis, double low, double high, boolean isWhole) {
        this.axis = axis;
        this.low = low;
        this.high = high;
        this.isWhole = isWhole;
        start = position(low);
        span = position(high) - start;
    }

    /** A scale that takes in two values, however close they are. */
    public static Scale around(Axis axis, double low, double high, boolean isWhole) {
        double size = Math.max(Math.abs(low), Math.abs(high));
        if (low == high && axis.isLog()) {
            return new Scale(axis, Math.max(low / 2, Double.MIN_VALUE), Math.min(high * 2, LARGEST), false);
        }
        double least = axis.isLog() ? size * FINEST_LOG : Math.max(size * FINEST, SMALLEST);
        double room = 0;
        if (low == high) {
            room = isWhole || size == 0 ? Math.max(1, size * CONSTANT_ROOM) : Math.max(least, size * CONSTANT_ROOM);
        } else if (high - low < least) {
            room = (least - (high - low)) / 2;
        }
        return new Scale(axis, low - room, high + room, isWhole);
    }

    /** Halved, because the widest ranges would overflow. */
    private double position(double value) {
        return axis.isLog() ? Math.log10(value) : value / 2;
    }

    /** 0 at the low end and 1 at the high end. */
    public double fraction(double value) {
        double fraction = (position(value) - start) / span;
        return fraction > FAR ? FAR : fraction < -FAR ? -FAR : fraction;
    }

    public double valueAt(double fraction) {
        double position = start + fraction * span;
        return axis.isLog()
                ? Math.clamp(Math.pow(10, position), Double.MIN_VALUE, LARGEST)
                : Math.clamp(position * 2, -LARGEST, LARGEST);
    }

    public Scale widened(double share) {
        return share == 0 ? this : between(Math.min(low, valueAt(-share)), Math.max(high, valueAt(1 + share)));
    }

    public Scale between(double from, double to) {
        return around(axis, from, to, isWhole);
    }

    public String label() {
        return axis.label();
    }

    public boolean isLog() {
        return axis.isLog();
    }

    public boolean isWhole() {
        return isWhole;
    }

    public double low() {
        return low;
    }

    public double high() {
        return high;
    }
}
