package org.eigenscript.gfx;

/** A way to draw text, at a scale from 1 to {@link #MAX_SCALE}. */
public interface Typeface {
    int MAX_SCALE = 1000;

    double width(String text, int scale);

    int height(int scale);

    /** The place is that of the top left corner. */
    void draw(Canvas canvas, long x, long y, String text, int scale, int colour);
}
