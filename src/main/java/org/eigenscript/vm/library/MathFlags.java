package org.eigenscript.vm.library;

import org.eigenscript.heap.values.Value;

/** The sticky record of every result that was replaced to keep numbers finite. */
public final class MathFlags {
    public boolean overflow;
    public boolean invalid;
    public boolean underflow;

    /** Makes any double a script number: NaN becomes zero and a magnitude past the ceiling becomes the ceiling. */
    public double clamp(double number) {
        return Math.abs(number) <= Value.CEILING ? number : replace(number);
    }

    private double replace(double number) {
        if (Double.isNaN(number)) {
            invalid = true;
            return 0;
        }
        overflow = true;
        return Math.copySign(Value.CEILING, number);
    }

    public void clear() {
        overflow = false;
        invalid = false;
        underflow = false;
    }
}
