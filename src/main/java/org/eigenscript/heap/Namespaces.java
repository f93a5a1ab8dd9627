package org.eigenscript.heap;

/**
 * Namespaces: scopes whose variables can be found, and added, by name. The globals and each module have one, and so
 * does a call that {@code eval} can look into.
 */
public final class Namespaces {
    static final int PARENT = Scopes.PARENT;
    static final int CELLS = PARENT + Long.BYTES; // a dict from names to cells
    private static final int SWEEP_AT = CELLS + Long.BYTES; // int
    private static final int SIZE = SWEEP_AT + Long.BYTES;

    private static final int FIRST_SWEEP = 1024;

    private Namespaces() {}

    /** An empty namespace inside another, or inside null. */
    public static long create(Heap heap, long parent) {
        long cells = Dicts.create(heap);
        long namespace = heap.allocate(Kind.NAMESPACE, SIZE);
        Memory.putLong(namespace + PARENT, heap.retain(parent));
        Memory.putLong(namespace + CELLS, cells);
        Memory.putInt(namespace + SWEEP_AT, FIRST_SWEEP);
        return Value.pointer(Kind.NAMESPACE, namespace);
    }

    /** The dict from names to cells; borrowed. */
    public static long cells(long namespace) {
        return Memory.getLong(Value.address(namespace) + CELLS);
    }

    /** The cell for a name, made unbound on first mention; borrowed until the next cell is made. */
    public static long cell(Heap heap, long namespace, long name) {
        long cells = cells(namespace);
        long cell = Dicts.find(cells, name);
        if (cell != Value.UNBOUND) {
            return cell;
        }
        if (Dicts.size(cells) >= Memory.getInt(Value.address(namespace) + SWEEP_AT)) {
            sweep(heap, namespace);
        }
        long parent = Scopes.ancestor(namespace, 1);
        long outer = parent == Value.NULL ? Value.NULL : cell(heap, parent, name);
        synchronized (heap.lockOf(cells)) {
            if (Dicts.find(cells, name) == Value.UNBOUND) {
                Dicts.putField(heap, cells, name, Cells.create(heap, name, outer));
            }
            return Dicts.find(cells, name);
        }
    }

    /** Whether lookup from a namespace finds a name. */
    public static boolean isVisible(long namespace, long name) {
        for (long outer = namespace; outer != Value.NULL; outer = Scopes.ancestor(outer, 1)) {
            long cell = Dicts.find(cells(outer), name);
            if (cell != Value.UNBOUND && Cells.value(cell) != Value.UNBOUND) {
                return true;
            }
        }
        return false;
    }

    /** Drops the cells of names that were only mentioned, by code that is gone. */
    private static void sweep(Heap heap, long namespace) {
        long cells = cells(namespace);
        LongList unused = new LongList();
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (cell != Value.NULL && Header.count(cell) == 1 && Cells.value(cell) == Value.UNBOUND) {
                unused.add(Cells.name(cell));
            }
        }
        while (!unused.isEmpty()) {
            Dicts.remove(heap, cells, unused.pop());
        }
        Memory.putInt(Value.address(namespace) + SWEEP_AT, Math.max(FIRST_SWEEP, 2 * Dicts.size(cells)));
    }
}
