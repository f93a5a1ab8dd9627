package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Event;
import org.eigenscript.bytecode.Recording;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** Reads and writes of the variables that live in cells. */
public final class CellVariables {
    private CellVariables() {}

    /** Borrowed. */
    public static long get(long cell) {
        long value = Cells.value(Cells.resolve(cell));
        if (value == Value.UNBOUND) {
            throw new ScriptError(
                    ErrorKind.UNDEFINED_NAME, "undefined variable '" + Strings.text(Cells.name(cell)) + "'");
        }
        return value;
    }

    public static boolean isBound(long cell) {
        return Cells.value(Cells.resolve(cell)) != Value.UNBOUND;
    }

    public static void bind(VmThread thread, long cell, long value) {
        // Retained first: compiled code that is about to be discarded may be all that keeps the value alive.
        long stored = thread.heap().retain(value);
        if (!Cells.isMutable(cell)) {
            NativeTier tier = thread.vm().tier();
            if (tier != null) {
                tier.beforeWrite(thread, cell);
            }
            Cells.countWrite(cell, thread.vm().nextBinding());
            if (tier != null) {
                tier.loseConstant(thread, Cells.value(cell));
            }
        }
        java.lang.invoke.VarHandle.releaseFence();
        Cells.set(thread.heap(), cell, stored);
    }

    /** Puts a stand-in in a module's variable for a moment. That is no assignment, so nothing observes it. */
    public static void letGo(VmThread thread, long module, long key, long standIn) {
        int position = Value.isString(key) ? Shapes.find(Dicts.shape(module), key) : -1;
        if (position >= 0) {
            bind(thread, Dicts.cellAt(module, position), standIn);
        }
    }

    public static void assign(VmThread thread, long cell, long home, long value) {
        bind(thread, isBound(cell) ? Cells.resolve(cell) : home, value);
    }

    public static void observe(VmThread thread, long cell, Event event) {
        observe(thread, cell, Recording.of(event, 0), 0);
    }

    /** Records the write that a line has just made to the variable that lookup finds from a cell. */
    public static void observe(VmThread thread, long cell, int recording, int line) {
        long bound = Cells.resolve(cell);
        boolean isAsked = (recording & Recording.UNASKED) == 0;
        Cells.setTrajectory(
                thread.heap(),
                bound,
                thread.observer()
                        .record(Cells.trajectory(bound), Cells.value(bound), Recording.event(recording), isAsked));
        if ((recording & Recording.REMEMBERED) != 0) {
            thread.history().recordUnasked(bound, line);
        }
    }
}
