package org.eigenscript.sandbox;

import java.util.HashMap;
import java.util.Map;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.TextBuilders;
import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;

/** Copies data from one VM's heap into another's, and nothing that can be called. Shared parts stay shared. */
final class HeapCopier {
    private static final int MAX_DEPTH = 200;

    /** A longer key is copied once, like a value, and not interned again for each dict that has it. */
    private static final int MAX_FIELD_BYTES = 256;

    /** Why a value cannot cross. */
    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** If not, it is too large or too deep. */
        final boolean isCallable;

        Refused(boolean isCallable) {
            super(null, null, false, false);
            this.isCallable = isCallable;
        }
    }

    /** A part that is met again counts again, because whoever walks the copy as a tree will meet it again. */
    private record Copy(long value, long nodes, int depth) {}

    private final Caller receiver;
    private final Heap heap;
    private final Map<Long, Copy> copies = new HashMap<>();
    private long nodesLeft;
    private int deepest;

    /** The receiver holds every copy. Each value and each item of a buffer is a node, and they must number below a limit. */
    HeapCopier(Caller receiver, long nodeLimit) {
        this.receiver = receiver;
        heap = receiver.heap();
        nodesLeft = nodeLimit;
    }

    /** Borrowed. */
    long copy(long value) {
        return copy(value, 0);
    }

    private void spend(long nodes, int depth) {
        nodesLeft -= nodes;
        deepest = Math.max(deepest, depth);
        if (nodesLeft <= 0 || depth > MAX_DEPTH) {
            throw new Refused(false);
        }
    }

    private long copy(long value, int depth) {
        if (Value.isCallable(value)) {
            throw new Refused(true);
        }
        if (!Value.isHeap(value)) {
            spend(1, depth);
            return value;
        }
        Copy known = copies.get(value);
        if (known != null) {
            spend(known.nodes(), depth + known.depth());
            return known.value();
        }
        long before = nodesLeft;
        int deepestElsewhere = deepest;
        deepest = 0;
        spend(1, depth);
        long copy = copyObject(value, depth + 1);
        copies.put(value, new Copy(copy, before - nodesLeft, deepest - depth));
        deepest = Math.max(deepest, deepestElsewhere);
        return copy;
    }

    private long copyObject(long value, int depth) {
        return switch (Value.kind(value)) {
            case STRING -> string(value);
            case JSON_RAW -> receiver.hold(Strings.jsonRaw(heap, string(value)));
            case BUFFER -> buffer(value);
            case TEXT_BUILDER -> receiver.hold(TextBuilders.copy(heap, value));
            case LIST -> list(value, depth);
            case DICT -> dict(value, depth);
            default -> throw new IllegalArgumentException("not a script value: " + Value.typeName(value));
        };
    }

    private long string(long string) {
        return receiver.hold(Strings.slice(heap, string, 0, Strings.length(string)));
    }

    private long buffer(long buffer) {
        int length = Buffers.length(buffer);
        spend(length, 0);
        long copy = receiver.hold(Buffers.create(heap, length));
        Memory.copy(Buffers.data(buffer), Buffers.data(copy), (long) length * Double.BYTES);
        Buffers.setShape(copy, Buffers.rows(buffer), Buffers.columns(buffer));
        return copy;
    }

    /** The items come first, so that a cycle is found before it has cost any memory. */
    private long list(long list, int depth) {
        if (Lists.size(list) >= nodesLeft) {
            throw new Refused(false);
        }
        LongList items = new LongList();
        for (int i = 0; i < Lists.size(list); i++) {
            items.add(copy(Lists.get(list, i), depth));
        }
        long copy = receiver.hold(Lists.create(heap, items.size()));
        for (int i = 0; i < items.size(); i++) {
            Lists.addToFresh(heap, copy, heap.retain(items.get(i)));
        }
        return copy;
    }

    private long dict(long dict, int depth) {
        long copy = receiver.hold(Dicts.create(heap));
        boolean isRecord = Shapes.isShared(Dicts.shape(dict));
        for (int position = 0; position < Dicts.end(dict); position++) {
            long key = Dicts.keyAt(dict, position);
            if (key != Value.UNBOUND) {
                long item = copy(Dicts.valueAt(dict, position), depth);
                if (isRecord && Strings.length(key) <= MAX_FIELD_BYTES) {
                    Dicts.putField(heap, copy, Strings.text(key), heap.retain(item));
                } else {
                    // A key is no node of its own.
                    nodesLeft++;
                    long keyCopy = copy(key, depth);
                    Dicts.put(heap, copy, keyCopy, heap.retain(item));
                }
            }
        }
        return copy;
    }
}
