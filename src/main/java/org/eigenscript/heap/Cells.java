package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Cells: one variable of a {@linkplain Namespaces namespace}. While a cell is unbound, lookup goes on to the cell of
 * the same name in the enclosing namespace.
 */
public final class Cells {
    public static final int PARENT = Header.SIZE;
    public static final int VALUE = PARENT + Long.BYTES;
    public static final int TRAJECTORY = VALUE + Long.BYTES;
    static final int NAME = TRAJECTORY + Long.BYTES;
    public static final int WRITES = NAME + Long.BYTES; // byte: 0, 1, or MANY
    private static final int TRANSIENT = WRITES + 1; // byte: 1 once it has been unbound
    private static final int ORDER = WRITES + Integer.BYTES; // int: its rank by first binding
    private static final int SIZE = ORDER + Integer.BYTES;

    public static final int MANY = 2;

    private Cells() {}

    static long create(Heap heap, long name, long parent) {
        long cell = heap.allocate(Kind.CELL, SIZE);
        Memory.putLong(cell + PARENT, heap.retain(parent));
        Memory.putLong(cell + VALUE, Value.UNBOUND);
        Memory.putLong(cell + TRAJECTORY, Value.NULL);
        Memory.putLong(cell + NAME, heap.retain(name));
        Memory.putLong(cell + WRITES, 0);
        return Value.pointer(Kind.CELL, cell);
    }

    /** Borrowed; {@link Value#UNBOUND} until the first write. */
    public static long value(long cell) {
        return Memory.getLong(Value.address(cell) + VALUE);
    }

    /** Borrowed; null in the outermost namespace. */
    public static long parent(long cell) {
        return Memory.getLong(Value.address(cell) + PARENT);
    }

    /** Borrowed. */
    public static long name(long cell) {
        return Memory.getLong(Value.address(cell) + NAME);
    }

    /** Borrowed; null until the variable is observed. */
    public static long trajectory(long cell) {
        return Memory.getLong(Value.address(cell) + TRAJECTORY);
    }

    /** The trajectory is owned; the cell keeps it. */
    public static void setTrajectory(Heap heap, long cell, long trajectory) {
        heap.store(cell, Value.address(cell) + TRAJECTORY, trajectory);
    }

    /** The nearest bound cell from this one outward, or this one if none is bound; borrowed. */
    public static long resolve(long cell) {
        for (long outer = cell; outer != Value.NULL; outer = parent(outer)) {
            if (value(outer) != Value.UNBOUND) {
                return outer;
            }
        }
        return cell;
    }

    /** Whether the cell has been written more than once. Until then, compiled code may treat it as a constant. */
    public static boolean isMutable(long cell) {
        return Memory.getByte(Value.address(cell) + WRITES) == MANY;
    }

    public static int order(long cell) {
        return Memory.getInt(Value.address(cell) + ORDER);
    }

    /** Counts a write to a cell that is not mutable yet; a first write also takes a rank. */
    public static void countWrite(long cell, int order) {
        int writes = Memory.getByte(Value.address(cell) + WRITES);
        if (writes == 0) {
            Memory.putInt(Value.address(cell) + ORDER, order);
        }
        Memory.putByte(Value.address(cell) + WRITES, (byte) (isTransient(cell) ? MANY : Math.min(MANY, writes + 1)));
    }

    /** Whether the cell has ever lost its value. Compiled code may then assume nothing of it, not even that it is bound. */
    public static boolean isTransient(long cell) {
        return Memory.getByte(Value.address(cell) + TRANSIENT) != 0;
    }

    /** Takes the value away. Before a cell's first time, all compiled code must be discarded. */
    public static void unbind(Heap heap, long cell) {
        Memory.putByte(Value.address(cell) + TRANSIENT, (byte) 1);
        Memory.putByte(Value.address(cell) + WRITES, (byte) 0);
        set(heap, cell, Value.UNBOUND);
    }

    /** The value is owned; the cell keeps it. */
    public static void set(Heap heap, long cell, long value) {
        heap.store(cell, Value.address(cell) + VALUE, value);
    }
}
