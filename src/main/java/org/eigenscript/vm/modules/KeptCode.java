package org.eigenscript.vm.modules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.eigenscript.compiler.Unit;
import org.eigenscript.compiler.UnitKind;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.RootTable;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code ReusableVm} keeps from one run to the next: the compiled files, and the namespaces of the modules, since compiled
 * code refers to their very cells.
 */
public final class KeptCode {
    /** A script that keeps loading new files gets a new VM after this many. */
    private static final int MAX_FILES = 1024;

    /** The root table owns the function. */
    private record Compiled(Unit unit, UnitKind kind, long namespace, long function) {
        @Override
        public String toString() {
            return unit.source.name();
        }
    }

    private final RootTable roots;

    private final Map<String, List<Compiled>> files = new HashMap<>();

    private final Set<Long> namespaces = new HashSet<>();

    private final Set<String> importedInThisRun = new HashSet<>();
    private boolean isOutdated;

    public KeptCode(RootTable roots) {
        this.roots = roots;
    }

    /** The file as it was when it was compiled. */
    synchronized @Nullable Unit unit(String name) {
        List<Compiled> forms = files.get(name);
        return forms == null ? null : forms.getFirst().unit;
    }

    /** Borrowed; {@link Value#UNBOUND} if the unit has not been compiled for that place. */
    @SuppressWarnings("ReferenceEquality")
    synchronized long function(Unit unit, UnitKind kind, long namespace) {
        for (Compiled form : files.getOrDefault(unit.source.name(), List.of())) {
            if (form.unit == unit && form.kind == kind && form.namespace == namespace) {
                return form.function;
            }
        }
        return Value.UNBOUND;
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void keep(VmThread thread, Unit unit, UnitKind kind, long namespace, long function) {
        Unit earlier = unit(unit.source.name());
        isOutdated |= (earlier != null && earlier != unit) || files.size() >= MAX_FILES;
        if (!isOutdated && (namespace == thread.vm().globals || namespaces.contains(namespace))) {
            Compiled form = new Compiled(unit, kind, namespace, function);
            roots.put(thread.heap(), RootKind.KEPT_CODE, form, thread.heap().retain(function));
            files.computeIfAbsent(unit.source.name(), _ -> new ArrayList<>()).add(form);
        }
    }

    /** An empty namespace for a module, owned. An import that is tried again in one run gets a new one. */
    synchronized long namespace(Heap heap, String module, long globals) {
        if (!importedInThisRun.add(module)) {
            return Namespaces.createForModule(heap, globals);
        }
        long namespace = roots.find(RootKind.KEPT_VARIABLES, module);
        if (namespace == Value.UNBOUND) {
            namespace = roots.put(heap, RootKind.KEPT_VARIABLES, module, Namespaces.createForModule(heap, globals));
            namespaces.add(namespace);
        }

        return heap.retain(namespace);
    }

    /** Between two runs, hands over each namespace to be emptied. */
    public synchronized void forEachNamespace(LongConsumer empty) {
        for (String module : importedInThisRun) {
            long namespace = roots.find(RootKind.KEPT_VARIABLES, module);
            if (namespace != Value.UNBOUND) {
                empty.accept(namespace);
            }
        }
        importedInThisRun.clear();
    }

    /** Whether a file has changed, so that what was compiled before it may record too little for it. */
    public synchronized boolean isOutdated() {
        return isOutdated;
    }
}
