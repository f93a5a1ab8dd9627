package org.eigenscript.vm.runtime;

import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.bytecode.Event;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * Keeps the keys of each module's dict in step with its public variables, and turns a store into the dict into an assignment.
 *
 * <pre>
 *  dict:  [ namespace | "total": cell | "add": cell ]
 *                                 |             |
 *  the module's bytecode -----> value         value
 * </pre>
 *
 * <p>The cell is a value's only home, so the module's own code knows nothing of the dict. A key comes or goes together with its
 * variable's binding, while the other threads are stopped.
 */
public final class ModuleDicts implements Dicts.ModuleWriter {
    private final VmThread thread;

    ModuleDicts(VmThread thread) {
        this.thread = thread;
    }

    /** The dict of a module that has just run. */
    public static long create(VmThread thread, long namespace) {
        thread.vm().expectModuleDicts(thread);
        Heap heap = thread.heap();
        long module = Dicts.ofModule(heap, namespace);
        try {
            showNewVariables(heap, module);
        } catch (ScriptError e) {
            heap.release(module);
            throw e;
        }
        return module;
    }

    /** For after code that may have bound names in a namespace, which may be that of a module that has run. */
    static void refresh(VmThread thread, long namespace) {
        if (namespace == thread.vm().globals) {
            return;
        }
        Heap heap = thread.heap();
        heap.stopOthers();
        try {
            for (long module : thread.vm().roots.values(RootKind.MODULE).values()) {
                if (Dicts.namespaceOf(module) == namespace) {
                    showNewVariables(heap, module);
                }
            }
        } finally {
            heap.resumeOthers();
        }
    }

    /** In the order in which they were bound. */
    private static void showNewVariables(Heap heap, long module) {
        long cells = Namespaces.cells(Dicts.namespaceOf(module));
        Map<Long, Long> byOrder = new TreeMap<>();
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (cell != Value.NULL && Cells.value(cell) != Value.UNBOUND && !isPrivate(Cells.name(cell))) {
                // Threads that bind at the same moment may be given the same rank.
                byOrder.put((long) Cells.order(cell) << Integer.SIZE | position, cell);
            }
        }
        for (long cell : byOrder.values()) {
            Dicts.showCell(heap, module, cell);
        }
    }

    private static boolean isPrivate(long name) {
        return Strings.length(name) > 0 && Strings.byteAt(name, 0) == '_';
    }

    /** Borrowed; null if the dict has no such key. */
    private static long cellOf(long module, long key) {
        int position = Shapes.find(Dicts.shape(module), key);
        return position < 0 ? Value.NULL : Dicts.cellAt(module, position);
    }

    @Override
    public void put(long module, long key, long value) {
        long cell = cellOf(module, key);
        if (cell != Value.NULL && Cells.isMutable(cell)) {
            assign(cell, value, Cells.trajectory(cell) != Value.NULL);
            return;
        }
        if (isPrivate(key)) {
            throw new ScriptError(
                    ErrorKind.VALUE,
                    "cannot set '" + Strings.text(key) + "' on a module: names that start with '_' are its own");
        }
        Heap heap = thread.heap();
        int mark = stopOthers(module, key);
        try {
            // History and sites know a variable by its interned name.
            long name = heap.hold(Strings.intern(heap, Strings.text(key)));
            cell = heap.hold(heap.retain(Namespaces.cell(heap, Dicts.namespaceOf(module), name)));
            Dicts.showCell(heap, module, cell);
            assign(
                    cell,
                    value,
                    Cells.trajectory(cell) != Value.NULL || thread.vm().needs().observesCell(Strings.text(name)));
        } finally {
            resumeOthers(mark);
        }
    }

    @Override
    public boolean remove(long module, long key) {
        Heap heap = thread.heap();
        int mark = stopOthers(module, key);
        try {
            long cell = cellOf(module, key);
            if (cell == Value.NULL) {
                return false;
            }
            heap.hold(heap.retain(cell));
            if (!Cells.isTransient(cell)) {
                thread.vm().discardCode(thread);
            }
            Dicts.removeKey(heap, module, key);
            Cells.setTrajectory(heap, cell, Value.NULL);
            Cells.unbind(heap, cell);
            return true;
        } finally {
            resumeOthers(mark);
        }
    }

    /** That is a safepoint, so it holds what the caller has borrowed. */
    private int stopOthers(long module, long key) {
        Heap heap = thread.heap();
        int mark = heap.heldCount();
        heap.hold(heap.retain(module));
        heap.hold(heap.retain(key));
        heap.stopOthers();
        return mark;
    }

    private void resumeOthers(int mark) {
        thread.heap().resumeOthers();
        thread.heap().releaseHeld(mark);
    }

    private void assign(long cell, long value, boolean isObserved) {
        CellVariables.bind(thread, cell, value);
        if (!isObserved) {
            return;
        }
        // A store to a field never becomes the subject of a bare predicate.
        Heap heap = thread.heap();
        long subject = heap.context() + Context.LAST_OBSERVED;
        long earlier = heap.retain(Memory.getLong(subject));
        try {
            CellVariables.observe(thread, cell, Event.ASSIGN);
        } finally {
            heap.replace(subject, earlier);
        }
    }
}
