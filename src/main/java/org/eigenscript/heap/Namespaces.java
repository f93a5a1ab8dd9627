package org.eigenscript.heap;

import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/**
 * Namespaces: scopes whose variables can be found, and added, by name. The globals and each module have one, and so
 * does a call that {@code eval} can look into.
 */
public final class Namespaces {
    static final int PARENT = Scopes.PARENT;
    public static final int CELLS = PARENT + Long.BYTES; // a dict from names to cells
    private static final int SWEEP_AT = CELLS + Long.BYTES; // int
    private static final int IS_BLOCK = SWEEP_AT + Integer.BYTES; // int
    private static final int SIZE = IS_BLOCK + Integer.BYTES;

    private static final int FIRST_SWEEP = 1024;

    /** A call's namespace has few names, and shares their shape with the next call. A file's would make a shape for each. */
    private static final int MAX_SHARED_NAMES = 8;

    private Namespaces() {}

    /** An empty namespace inside another, or inside null. */
    public static long create(Heap heap, long parent) {
        long cells = Dicts.create(heap);
        long namespace = heap.allocate(Kind.NAMESPACE, SIZE);
        Memory.putLong(namespace + PARENT, heap.retain(parent));
        Memory.putLong(namespace + CELLS, cells);
        Memory.putInt(namespace + SWEEP_AT, FIRST_SWEEP);
        Memory.putInt(namespace + IS_BLOCK, 0);
        return Value.pointer(Kind.NAMESPACE, namespace);
    }

    /** A namespace for the variable of a comprehension or a {@code catch}. New names go past it. */
    public static long createForBlock(Heap heap, long parent) {
        long namespace = create(heap, parent);
        Memory.putInt(Value.address(namespace) + IS_BLOCK, 1);
        return namespace;
    }

    /** The namespace in which code that runs in another defines a name; borrowed. */
    public static long defining(long namespace, long name) {
        long outer = namespace;
        while (Memory.getInt(Value.address(outer) + IS_BLOCK) != 0 && !binds(outer, name)) {
            outer = Scopes.ancestor(outer, 1);
        }
        return outer;
    }

    private static boolean binds(long namespace, long name) {
        long cell = Dicts.find(cells(namespace), name);
        return cell != Value.UNBOUND && Cells.value(cell) != Value.UNBOUND;
    }

    /**
     * An empty namespace for a module. Between it and the globals lies one for the module's builtins, so that neither the module
     * nor its importer can rebind a builtin for the other.
     */
    public static long createForModule(Heap heap, long globals) {
        long builtins = create(heap, globals);
        try {
            long namespace = create(heap, builtins);
            Header.set(namespace, Header.MODULE);
            return namespace;
        } finally {
            heap.release(builtins);
        }
    }

    /** The namespace that has the builtins for code in a given one; borrowed. Outside a module it is the globals. */
    public static long builtinsOf(long namespace) {
        long inner = namespace;
        for (long outer = Scopes.ancestor(inner, 1); outer != Value.NULL; outer = Scopes.ancestor(inner, 1)) {
            if (Header.has(inner, Header.MODULE)) {
                return outer;
            }
            inner = outer;
        }
        return inner;
    }

    /**
     * As {@link #create}, but first shortens the chain between the parent and one of its ancestors, {@code base}. The
     * nearest {@code kept} namespaces stay as they are. The rest, in which no name may ever be bound again, become one.
     */
    public static long createFolding(Heap heap, long parent, long base, int kept) {
        long frozen = parent;
        for (int hop = 0; hop < kept && frozen != base; hop++) {
            frozen = Scopes.ancestor(frozen, 1);
        }
        // Outermost first, so that one which a closure keeps lets go of what it hides too.
        LongList inner = new LongList();
        for (; frozen != base && Scopes.ancestor(frozen, 1) != base; frozen = Scopes.ancestor(frozen, 1)) {
            inner.add(frozen);
        }
        while (!inner.isEmpty()) {
            absorbParent(heap, inner.pop());
        }
        return create(heap, parent);
    }

    /** Takes over the parent's cells, and lets go of those that are hidden. Every lookup ends where it did before. */
    private static void absorbParent(Heap heap, long namespace) {
        long parent = Scopes.ancestor(namespace, 1);
        for (int position = 0; position < Dicts.end(cells(parent)); position++) {
            long outer = Dicts.valueAt(cells(parent), position);
            if (outer == Value.NULL) {
                continue;
            }
            long own = Dicts.find(cells(namespace), Cells.name(outer));
            boolean hides = own != Value.UNBOUND && Cells.value(own) != Value.UNBOUND;
            if (own != Value.UNBOUND && own != outer) {
                heap.store(own, Value.address(own) + Cells.PARENT, hides ? Value.NULL : heap.retain(outer));
            }
            if (!hides) {
                Dicts.putField(heap, cells(namespace), Cells.name(outer), heap.retain(outer));
            }
        }
        heap.store(namespace, Value.address(namespace) + PARENT, heap.retain(Scopes.ancestor(parent, 1)));
    }

    /** The dict from names to cells; borrowed. */
    public static long cells(long namespace) {
        return Memory.getLong(Value.address(namespace) + CELLS);
    }

    /** The cell for a name, made unbound on first mention; borrowed until the next cell is made. */
    public static long cell(Heap heap, long namespace, long name) {
        long cell = Dicts.find(cells(namespace), name);
        return cell != Value.UNBOUND ? cell : createCells(heap, namespace, name);
    }

    /** Makes a name's cell in each namespace outward that lacks one. A chain may be of any length. */
    private static long createCells(Heap heap, long namespace, long name) {
        // Retained, since another thread may fold them out of the chain.
        LongList lacking = new LongList();
        try {
            long cell = Value.NULL;
            for (long outer = namespace; outer != Value.NULL; outer = Scopes.ancestor(outer, 1)) {
                long found = Dicts.find(cells(outer), name);
                if (found != Value.UNBOUND) {
                    cell = found;
                    break;
                }
                lacking.add(heap.retain(outer));
                if (Dicts.size(cells(outer)) >= Memory.getInt(Value.address(outer) + SWEEP_AT)) {
                    sweep(heap, outer);
                }
            }
            for (int i = lacking.size() - 1; i >= 0; i--) {
                long cells = cells(lacking.get(i));
                synchronized (heap.lockOf(cells)) {
                    if (Dicts.find(cells, name) == Value.UNBOUND) {
                        Dicts.put(
                                heap,
                                cells,
                                name,
                                Cells.create(heap, name, cell),
                                Dicts.size(cells) < MAX_SHARED_NAMES);
                    }
                    cell = Dicts.find(cells, name);
                }
            }
            return cell;
        } finally {
            while (!lacking.isEmpty()) {
                heap.release(lacking.pop());
            }
        }
    }

    /** Whether lookup from a namespace finds a name. */
    public static boolean isVisible(long namespace, long name) {
        for (long outer = namespace; outer != Value.NULL; outer = Scopes.ancestor(outer, 1)) {
            if (binds(outer, name)) {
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
