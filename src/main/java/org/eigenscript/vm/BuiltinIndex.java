package org.eigenscript.vm;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.eigenscript.bytecode.Event;
import org.eigenscript.compiler.Library;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;

/** The builtins by name. Each becomes a global when code first mentions it, so start-up pays only for those in use. */
final class BuiltinIndex implements Library {
    private final Builtins builtins;
    private final Map<String, Integer> ids = new HashMap<>(512);
    private final BitSet installed = new BitSet();

    BuiltinIndex(Builtins builtins) {
        this.builtins = builtins;
        for (int id = 0; id < builtins.count(); id++) {
            ids.put(builtins.name(id), id);
        }
    }

    @Override
    public long builtin(String name) {
        Integer id = ids.get(name);
        return id == null ? Value.UNBOUND : Value.builtin(id);
    }

    @Override
    public boolean runsNoScript(String name) {
        Integer id = ids.get(name);
        return id != null && !builtins.callsBack(id);
    }

    void install(VmThread thread, Set<String> mentioned) {
        Heap heap = thread.heap();
        for (String name : mentioned) {
            Integer id = ids.get(name);
            if (id != null && !installed.get(id)) {
                installed.set(id);
                long key = Strings.intern(heap, name);
                long cell = Namespaces.cell(heap, thread.vm().globals, key);
                Variables.bind(thread, cell, Value.builtin(id));
                if (thread.vm().needs().observesCell(name)) {
                    Variables.observe(thread, cell, Event.BIND);
                }
                heap.release(key);
            }
        }
    }
}
