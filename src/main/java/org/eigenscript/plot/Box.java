package org.eigenscript.plot;

/** A rectangle on a surface, whose y grows downwards. */
record Box(double left, double top, double width, double height) {
    /** Keeps the far edges in the last pixel, and any place on the border of two pixels in the first of them. */
    private static final double HAIR = 1e-6;

    double right() {
        return left + width;
    }

    double bottom() {
        return top + height;
    }

    /** The place at a fraction of the way from left to right. */
    double x(double fraction) {
        return left + fraction * (width - HAIR);
    }

    /** The place at a fraction of the way up. */
    double y(double fraction) {
        return top + (1 - fraction) * (height - HAIR);
    }

    boolean contains(double x, double y) {
        return x >= left && x < right() && y >= top && y < bottom();
    }
}
