package org.eigenscript.api;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.compiler.Bindings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.syntax.Language;
import org.eigenscript.vm.hosting.Embedding;
import org.eigenscript.vm.ops.Equality;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Bindings that live outside a VM and are its globals for one run. Those that no script could use are left out. */
final class TemporaryGlobals {
    private final EigenScript vm;
    private final Embedding embedding;
    private final Map<String, JavaToScript> values = new LinkedHashMap<>();
    private final Map<String, HostFunction> functions = new LinkedHashMap<>();

    TemporaryGlobals(EigenScript vm, Map<String, ? extends @Nullable Object> bindings) {
        this.vm = vm;
        embedding = vm.machine.embedding;
        for (Map.Entry<String, ? extends @Nullable Object> binding : bindings.entrySet()) {
            if (Language.isName(binding.getKey())) {
                add(binding.getKey(), binding.getValue());
            }
        }
    }

    private void add(String name, @Nullable Object value) {
        if (value instanceof HostFunction function) {
            functions.put(name, function);
            return;
        }
        try {
            values.put(name, JavaToScript.of(vm, value));
        } catch (IllegalArgumentException unusable) {
            // A script that asks for it is told that the name is undefined.
        }
    }

    /** Such a global is the language's own bookkeeping. */
    static boolean isLoopCounter(String name) {
        return Bindings.isLoopCounter(name);
    }

    boolean isEmpty() {
        return values.isEmpty() && functions.isEmpty();
    }

    private boolean has(String name) {
        return values.containsKey(name) || functions.containsKey(name);
    }

    void install() {
        vm.run(this::assignAll);
    }

    private boolean assignAll(VmThread thread) {
        values.forEach((name, copied) -> vm.assign(thread, name, copied));
        functions.forEach((name, function) -> vm.assign(thread, name, function));
        return true;
    }

    /** Makes these the VM's only globals. */
    void installAlone() {
        vm.run(thread -> {
            List<String> stale = embedding.assignedNames();
            stale.removeIf(this::has);
            embedding.unbind(thread, stale);
            return assignAll(thread);
        });
    }

    /** Installs those whose names the VM has not assigned, and forgets the rest. */
    void installMissing() {
        vm.run(thread -> {
            values.keySet().removeIf(name -> embedding.isAssigned(thread, name));
            functions.keySet().removeIf(name -> embedding.isAssigned(thread, name));
            return assignAll(thread);
        });
    }

    /** Copies of the globals that are new, or no longer equal to what was lent. */
    Map<String, @Nullable Object> changes() {
        return vm.run(thread -> {
            Map<String, @Nullable Object> changed = new LinkedHashMap<>();
            for (String name : embedding.assignedNames()) {
                if (!isLoopCounter(name) && !isUnchanged(thread, name)) {
                    changed.put(name, vm.machine.export(thread, embedding.global(thread, name)));
                }
            }
            return changed;
        });
    }

    /** Takes back what the script has left as it was. What it has changed is the VM's own from now on. */
    void withdraw() {
        vm.run(thread -> {
            List<String> unchanged = new ArrayList<>(values.keySet());
            unchanged.addAll(functions.keySet());
            unchanged.removeIf(name -> !isUnchanged(thread, name));
            embedding.unbind(thread, unchanged);
            return true;
        });
    }

    private boolean isUnchanged(VmThread thread, String name) {
        JavaToScript copied = values.get(name);
        HostFunction function = functions.get(name);
        long lent = copied != null
                ? copied.build(thread, vm.machine.pins)[0]
                : function != null ? vm.machine.hostFunction(vm.definitions.define(name, function)) : Value.UNBOUND;
        return lent != Value.UNBOUND && Equality.equal(thread.heap(), lent, embedding.global(thread, name));
    }

    static void unbind(EigenScript vm, List<String> names) {
        vm.run(thread -> {
            vm.machine.embedding.unbind(thread, names);
            return true;
        });
    }
}
