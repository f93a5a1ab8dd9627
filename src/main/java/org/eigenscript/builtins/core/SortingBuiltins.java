package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Param.Type.CALLABLE;
import static org.eigenscript.vm.library.Param.Type.LIST;

import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Caller;
import org.eigenscript.vm.library.Param;

/** Both sorts are ascending and stable. */
final class SortingBuiltins {
    private SortingBuiltins() {}

    private static final class ByNumber extends MergeSort {
        private final Heap heap;

        ByNumber(Heap heap) {
            this.heap = heap;
        }

        @Override
        void checkStop() {
            heap.checkStopAndYield();
        }

        @Override
        boolean precedes(long a, long b) {
            return Value.number(a) < Value.number(b);
        }
    }

    private static final class ByBytes extends MergeSort {
        private final Heap heap;

        ByBytes(Heap heap) {
            this.heap = heap;
        }

        /** The strings are borrowed from the list, so no other thread may collect meanwhile. */
        @Override
        void checkStop() {
            heap.checkStop();
        }

        @Override
        boolean precedes(long a, long b) {
            heap.checkStop();
            return Strings.compare(a, b) < 0;
        }
    }

    /** Sorts the indexes of an array of keys. */
    private static final class ByKey extends MergeSort {
        private final Heap heap;
        private final double[] keys;

        ByKey(Heap heap, double[] keys) {
            this.heap = heap;
            this.keys = keys;
        }

        @Override
        void checkStop() {
            heap.checkStopAndYield();
        }

        @Override
        boolean precedes(long a, long b) {
            return keys[(int) a] < keys[(int) b];
        }
    }

    @Builtin(
            name = "sort",
            doc =
                    "Sorts a list of numbers, or of strings by their bytes, in place. Any other mix is an error. Returns `list`.",
            pure = true)
    static long sort(Heap heap, @Param(LIST) long list) {
        if (Lists.size(list) > 1) {
            long[] items = Lists.toArray(list);
            boolean ofStrings = items.length > 0 && Value.isString(items[0]);
            for (int i = 0; i < items.length; i++) {
                heap.checkStop(i);
                if (ofStrings ? !Value.isString(items[i]) : !Value.isNumber(items[i])) {
                    throw ScriptError.type("sort requires all numbers or all strings (element " + i + " is "
                            + Value.typeName(items[i]) + "); use sort_by for records");
                }
            }
            Lists.reorder(heap, list, ofStrings ? new ByBytes(heap).sort(items) : new ByNumber(heap).sort(items));
        }
        return heap.retain(list);
    }

    @Builtin(
            name = "sort_by",
            doc =
                    "A new list of the items, in the order of the numbers that `key_fn` gives for them. A function of several parameters receives an item that is a list spread over them.",
            effect = CALLS_BACK,
            pure = true)
    static long sortBy(Caller caller, @Param(LIST) long list, @Param(CALLABLE) long keyFn) {
        Heap heap = caller.heap();
        int size = Lists.size(list);
        // The function may change the list, but it cannot reach the copy.
        long copy = caller.hold(Lists.slice(heap, list, 0, size));
        boolean spreads = Value.isFunction(keyFn) && caller.arity(keyFn) > 1;
        DirectKey direct = DirectKey.of(heap, keyFn);
        double[] keys = new double[size];
        long[] order = new long[size];
        for (int i = 0; i < size; i++) {
            heap.checkStop(i);
            long item = Lists.get(copy, i);
            double key = direct == null ? Double.NaN : direct.apply(item);
            keys[i] = Double.isNaN(key) ? callKey(caller, keyFn, spreads, item, i) : key;
            order[i] = i;
        }
        long[] sorted = new ByKey(heap, keys).sort(order);
        for (int i = 0; i < size; i++) {
            heap.checkStop(i);
            sorted[i] = Lists.get(copy, (int) sorted[i]);
        }
        Lists.reorder(caller.heap(), copy, sorted);
        return heap.retain(copy);
    }

    private static double callKey(Caller caller, long keyFn, boolean spreads, long item, int position) {
        long key = spreads && Value.isList(item) ? caller.call(keyFn, Lists.toArray(item)) : caller.call(keyFn, item);
        if (!Value.isNumber(key)) {
            throw ScriptError.type("sort_by: key function must return a number (element " + position + " gave "
                    + Value.typeName(caller.hold(key)) + ")");
        }
        return Value.number(key);
    }
}
