package org.eigenscript.vm.ops;

import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.library.Arguments;

/**
 * What a call of {@code range} asks for. The builtin and the {@code for} loop both read it here.
 *
 * <p>The step is never zero. No field is larger in magnitude than 2^54, and every number in the range is exact.
 */
public record RangeArguments(long start, long end, long step) {
    private static final long EXACT = 1L << 53;

    /** Reads a window of arguments: an end; a start and an end; or those and a step. Fractions are dropped. */
    public static RangeArguments read(long arguments, int count) {
        int size = Arguments.spreadCount(arguments, count);
        Arguments.requireAtMost("range", 3, size);
        if (size == 0) {
            throw ScriptError.type("range requires [start?, end, step?]");
        }
        long items = Arguments.spread(arguments, count);
        if (count == 1 && items == arguments && !Value.isNumber(Arguments.get(arguments, 0))) {
            throw ScriptError.type(
                    "range requires a number or a list of numbers, got " + Value.typeName(Arguments.get(arguments, 0)));
        }
        double start = size > 1 ? number(items, 0) : 0;
        double end = number(items, size > 1 ? 1 : 0);
        long step = size > 2 ? Math.clamp((long) number(items, 2), -2 * EXACT, 2 * EXACT) : 1;
        if (step == 0) {
            throw ScriptError.value(
                    "range: the step must be at least 1 in size (got " + NumberText.inMessage(number(items, 2)) + ")");
        }
        if (Math.abs(start) <= EXACT && Math.abs(end) <= EXACT) {
            return new RangeArguments((long) start, (long) end, step);
        }
        if (step < 0 ? start > end : start < end) {
            throw ScriptError.limit("range: the bounds must lie within 2^53 of zero, where every integer is exact");
        }
        return new RangeArguments(0, 0, 1);
    }

    private static double number(long items, int index) {
        long value = Arguments.get(items, index);
        if (!Value.isNumber(value)) {
            throw ScriptError.type("range: argument " + index + " must be a number, got " + Value.typeName(value));
        }
        return Value.number(value);
    }

    /** How many numbers the range holds. */
    public long count() {
        return Math.max(0, Math.ceilDiv(end - start, step));
    }
}
