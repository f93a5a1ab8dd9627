package org.eigenscript.vm.ops;

import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/** {@code +} for lists, and {@code *} for lists and strings. */
public final class Sequences {
    private static final int BYTES_PER_CHECK = 1 << 16;

    private Sequences() {}

    static long join(Caller caller, long first, long second) {
        Heap heap = caller.heap();
        int leading = Lists.size(first);
        int trailing = Lists.size(second);
        int mark = heap.heldCount();
        try {
            long joined = heap.hold(Lists.create(heap, (long) leading + trailing));
            Lists.addAllToFresh(heap, joined, Lists.items(first), leading);
            Lists.addAllToFresh(heap, joined, Lists.items(second), trailing);
            return heap.retain(joined);
        } finally {
            heap.releaseHeld(mark);
        }
    }

    static boolean repeats(long sequence, long count) {
        return (Value.isString(sequence) || Value.isList(sequence)) && Value.isNumber(count);
    }

    /** A count that is too large for any sequence stays so, and its product with a length fits a long. */
    private static long times(long count) {
        return (long) Math.clamp(Indexing.integer(count, "a count of repeats must be an integer, got "), 0, 0x1p31);
    }

    static long repeat(Caller caller, long sequence, long count) {
        Heap heap = caller.heap();
        int mark = heap.heldCount();
        try {
            return heap.retain(
                    Value.isString(sequence)
                            ? heldString(heap, sequence, times(count))
                            : heldList(heap, sequence, times(count)));
        } finally {
            heap.releaseHeld(mark);
        }
    }

    private static long heldString(Heap heap, long string, long times) {
        int length = Strings.length(string);
        long total = length * times;
        long repeated = heap.hold(Strings.allocate(heap, total));
        long data = Strings.data(repeated);
        for (long done = 0; done < total; ) {
            heap.checkStop();
            // After the first copy, the text so far is the source, so a short string doubles at each step.
            long from = done % length;
            long bytes = Math.min(Math.min(BYTES_PER_CHECK, total - done), Math.max(length, done) - from);
            Memory.copy((done < length ? Strings.data(string) : data) + from, data + done, bytes);
            done += bytes;
        }
        return repeated;
    }

    private static long heldList(Heap heap, long list, long times) {
        int size = Lists.size(list);
        long repeated = heap.hold(Lists.create(heap, size * times));
        for (int done = 0; size > 0 && done < times; done++) {
            heap.checkStop(done);
            Lists.addAllToFresh(heap, repeated, Lists.items(list), size);
        }
        return repeated;
    }

    /** {@code list += right} or {@code list *= right}, which change the list itself. Returns it. */
    public static long update(Caller caller, Op op, long list, long right) {
        Heap heap = caller.heap();
        if (op == Op.ADD && Value.isList(right)) {
            extend(heap, list, right, 1);
        } else if (op == Op.ADD || !Value.isNumber(right)) {
            return Arithmetic.apply(caller, op, list, right);
        } else if (times(right) == 0) {
            Lists.truncate(heap, list, 0);
        } else {
            extend(heap, list, list, times(right) - 1);
        }
        return heap.retain(list);
    }

    private static void extend(Heap heap, long list, long items, long times) {
        int size = Lists.size(items);
        long total = size * times;
        if (!Header.isShared(list)) {
            Lists.reserve(heap, list, Lists.size(list) + total);
        }
        for (int done = 0; done < total; done++) {
            heap.checkStop(done);
            Lists.add(heap, list, heap.retain(Lists.get(items, done < size ? done : done % size)));
        }
    }
}
