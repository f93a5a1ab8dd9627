package org.eigenscript.builtins.support;

/** Turns a script's number into the edge of a slice. */
public final class Bounds {
    private Bounds() {}

    /** A position from 0 to the length. A negative one counts from the end. */
    public static int within(double position, int length) {
        long whole = (long) position;
        return Math.clamp(whole < 0 ? whole + length : whole, 0, length);
    }
}
