package org.eigenscript.vm.ops;

import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.values.Value;

/** The iterators of stack bytecode, which are lists {@code [source, index, length?]} that any code can forge. */
public final class ListIterators {
    private ListIterators() {}

    /** The next item, or "unbound" at the end and for anything that is no iterator. */
    public static long advance(Heap heap, long iterator) {
        if (!Value.isList(iterator) || Lists.size(iterator) < 2) {
            return Value.UNBOUND;
        }
        long source = Lists.get(iterator, 0);
        long index = Lists.get(iterator, 1);
        long limit = Lists.size(iterator) > 2 ? Lists.get(iterator, 2) : Value.NULL;
        int length = Value.isList(source) ? Lists.size(source) : Value.isBuffer(source) ? Buffers.length(source) : 0;
        int position = Value.isNumber(index) ? (int) Value.number(index) : -1;
        if (position < 0 || position >= length || (Value.isNumber(limit) && position >= (int) Value.number(limit))) {
            return Value.UNBOUND;
        }
        long item = Value.isList(source)
                ? heap.retain(Lists.get(source, position))
                : Value.of(Buffers.get(source, position));
        Lists.set(heap, iterator, 1, Value.of(position + 1));
        return item;
    }
}
