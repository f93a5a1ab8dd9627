package org.eigenscript.vm.diagnostics;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Namespaces;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.modules.ModuleFinder;
import org.eigenscript.vm.runtime.RootKind;
import org.eigenscript.vm.runtime.Vm;

/** A look at a program's top-level variables from outside it. Nothing here allocates, and every value is borrowed. */
public final class TopLevel {
    private TopLevel() {}

    /** The values that a name has among the globals and in each imported module, private names included. */
    public static List<Long> valuesOf(Vm vm, String name) {
        Set<Long> namespaces = new LinkedHashSet<>();
        namespaces.add(vm.globals);
        for (long module : vm.roots.values(RootKind.MODULE).values()) {
            namespaces.add(Dicts.namespaceOf(module));
        }
        List<Long> values = new ArrayList<>();
        for (long namespace : namespaces) {
            long value = variable(namespace, name);
            if (value != Value.UNBOUND) {
                values.add(value);
            }
        }
        return values;
    }

    /** A dict's field, or {@link Value#UNBOUND} if there is none or the value is no dict. */
    public static long field(long dict, String name) {
        for (int position = 0; Value.isDict(dict) && position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (Value.isString(key)
                    && Strings.length(key) == name.length()
                    && Strings.text(key).equals(name)) {
                return Dicts.valueAt(dict, position);
            }
        }
        return Value.UNBOUND;
    }

    static List<String> fieldNames(long dict) {
        List<String> names = new ArrayList<>();
        for (int position = 0; position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (Value.isString(key)) {
                names.add(Strings.text(key));
            }
        }
        return names;
    }

    /** {@link Value#UNBOUND} if there is none. */
    static long global(Vm vm, String name) {
        return variable(vm.globals, name);
    }

    static List<String> globalNames(Vm vm) {
        List<String> names = new ArrayList<>();
        long cells = Namespaces.cells(vm.globals);
        for (int position = 0; position < Dicts.end(cells); position++) {
            long cell = Dicts.valueAt(cells, position);
            if (Value.isHeap(cell) && Cells.value(cell) != Value.UNBOUND) {
                names.add(Strings.text(Cells.name(cell)));
            }
        }
        return names;
    }

    /** The dict of an imported module, or {@link Value#UNBOUND}. */
    static long module(Vm vm, String name) {
        for (Map.Entry<Object, Long> module : vm.roots.values(RootKind.MODULE).entrySet()) {
            if (("/" + module.getKey()).endsWith("/" + ModuleFinder.fileOf(name))) {
                return module.getValue();
            }
        }
        return Value.UNBOUND;
    }

    private static long variable(long namespace, String name) {
        long cell = Value.isHeap(namespace) ? field(Namespaces.cells(namespace), name) : Value.UNBOUND;
        return Value.isHeap(cell) ? Cells.value(cell) : Value.UNBOUND;
    }
}
