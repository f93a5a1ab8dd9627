package org.eigenscript.vm.ops;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** The operator {@code in}. */
public final class Membership {
    private Membership() {}

    public static boolean contains(Heap heap, long container, long value) {
        if (Value.isList(container)) {
            return indexOf(heap, container, value) >= 0;
        }
        if (Value.isBuffer(container)) {
            return Value.isNumber(value) && bufferContains(heap, container, Value.number(value));
        }
        if (!Value.isDict(container) && !Value.isString(container)) {
            throw ScriptError.type(
                    "'in' requires a list, buffer, dict or string on its right, got " + Value.typeLabel(container));
        }
        if (!Value.isString(value)) {
            throw ScriptError.type("'in' requires a string on its left to search a "
                    + (Value.isDict(container) ? "dict's keys" : "string") + ", got " + Value.typeLabel(value));
        }
        return Value.isDict(container)
                ? Dicts.find(container, value) != Value.UNBOUND
                : ByteSearch.indexOf(heap, container, value, 0) >= 0;
    }

    private static boolean bufferContains(Heap heap, long buffer, double number) {
        for (int i = 0, length = Buffers.length(buffer); i < length; i++) {
            heap.checkStop(i);
            if (Buffers.get(buffer, i) == number) {
                return true;
            }
        }
        return false;
    }

    /** The position of the first item of a list that equals a value, or -1. */
    public static int indexOf(Heap heap, long list, long value) {
        if (Value.isDouble(value) && Value.number(value) != 0 && value != Value.ONE) {
            return indexOfBits(heap, list, value);
        }
        for (int i = 0, size = Lists.size(list); i < size; i++) {
            heap.checkStop();
            if (Equality.equal(heap, value, Lists.get(list, i))) {
                return i;
            }
        }
        return -1;
    }

    /** Only zero and one have several encodings. */
    private static int indexOfBits(Heap heap, long list, long number) {
        int size = Lists.size(list);
        long items = Lists.items(list);
        for (int i = 0; i < size; ) {
            for (int stretch = heap.nextStretch(i, size); i < stretch; i++) {
                if (Memory.getLong(items + (long) i * Long.BYTES) == number) {
                    return i;
                }
            }
        }
        return -1;
    }
}
