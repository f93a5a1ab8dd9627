package org.eigenscript.vm.modules;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eigenscript.bytecode.Event;
import org.eigenscript.compiler.Library;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.BuiltinLibrary;
import org.eigenscript.vm.runtime.CellVariables;
import org.eigenscript.vm.runtime.VmPauses;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** The builtins by name. Each is bound when code first mentions it, among the globals or for one module, so start-up pays only for those in use. */
public final class BuiltinIndex implements Library {
    /**
     * Before a builtin's name, it lets a bundled module reach that builtin although an import has hidden the global. Only under
     * {@code load_file} does a module see the globals' builtins.
     */
    private static final String ALIAS = "_builtin_";

    /** A power of two. Short texts are compiled without a check. */
    private static final int STEPS_PER_CHECK = 1 << 12;

    private final BuiltinLibrary builtins;
    private final @Nullable VmPauses pauses;
    private final Map<String, Integer> ids = new HashMap<>(512);

    /** Threads may lose each other's counts, which does no harm. */
    private int steps;

    public BuiltinIndex(BuiltinLibrary builtins) {
        this(builtins, null);
    }

    BuiltinIndex(BuiltinLibrary builtins, @Nullable VmPauses pauses) {
        this.pauses = pauses;
        this.builtins = builtins;
        for (int id = 0; id < builtins.count(); id++) {
            ids.put(builtins.name(id), id);
        }
    }

    /** The name under which the builtin that a text mentions is declared. */
    public static String declaredName(String name) {
        return name.startsWith(ALIAS) ? name.substring(ALIAS.length()) : name;
    }

    private @Nullable Integer id(String name) {
        return ids.get(declaredName(name));
    }

    @Override
    public long builtin(String name) {
        Integer id = id(name);
        return id == null || isInternal(name) ? Value.UNBOUND : Value.builtin(id);
    }

    @Override
    public boolean mayBind(String name) {
        return id(name) != null;
    }

    @Override
    public boolean runsNoScript(String name) {
        Integer id = id(name);
        return id != null && !builtins.callsBack(id);
    }

    @Override
    public void checkStop() {
        if ((++steps & (STEPS_PER_CHECK - 1)) == 0 && pauses != null) {
            pauses.checkWork();
        }
    }

    /** Such a name serves a bundled module, and is no global. */
    private static boolean isInternal(String name) {
        return name.startsWith("_");
    }

    /** Binds the internal builtins that a bundled module mentions, in its own namespace. */
    void installInternal(VmThread thread, Set<String> mentioned, long namespace) {
        for (String name : mentioned) {
            Integer id = id(name);
            if (id != null && isInternal(name)) {
                bindIfUnbound(thread, namespace, name, id);
            }
        }
    }

    /** Binds the builtins that code in a namespace mentions, where that code will look for them. */
    void install(VmThread thread, Set<String> mentioned, long namespace) {
        long home = Namespaces.builtinsOf(namespace);
        for (String name : mentioned) {
            Integer id = id(name);
            if (id != null && !isInternal(name)) {
                bindIfUnbound(thread, home, name, id);
            }
        }
    }

    private void bindIfUnbound(VmThread thread, long namespace, String name, int id) {
        Heap heap = thread.heap();
        int mark = heap.heldCount();
        try {
            long cell = heap.hold(heap.retain(Namespaces.cell(heap, namespace, heap.hold(Strings.intern(heap, name)))));
            if (Cells.value(cell) == Value.UNBOUND) {
                CellVariables.bind(thread, cell, Value.builtin(builtins.standIn(id)));
                if (thread.vm().needs().observesCell(name)) {
                    CellVariables.observe(thread, cell, Event.BIND);
                }
            }
        } finally {
            heap.releaseHeld(mark);
        }
    }
}
