package org.eigenscript.observer;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;

/**
 * What a thread may leave out of its recording, because only code that has not arrived could ask for it. A write leaves something
 * out if both the thread and the variable's trajectory allow that. A question whose answer was left out raises.
 */
public final class Leeway {
    private static final String UNRECORDED =
            "the answer depends on assignments that were not recorded, because no code had asked about"
                    + " them yet; ask about the variable in the program's own text, or earlier in the session";

    private final long place;

    Leeway(Heap heap) {
        place = heap.context() + Context.LEEWAY;
    }

    /** The bits are those of {@link Trajectories#LEEWAY}. */
    boolean allows(int bit) {
        return (Memory.getLong(place) & bit) != 0;
    }

    void set(int bit, boolean isAllowed) {
        Memory.putLong(place, (Memory.getLong(place) & ~bit) | (isAllowed ? bit : 0));
    }

    /** The entropy, unless it was left out. */
    static double known(double entropy) {
        if (Double.isNaN(entropy)) {
            throw unrecorded();
        }
        return entropy;
    }

    static ScriptError unrecorded() {
        return ScriptError.value(UNRECORDED);
    }

    public static boolean isUnrecorded(ScriptError error) {
        return error.text().equals(UNRECORDED);
    }
}
