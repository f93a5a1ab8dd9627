package org.eigenscript.heap;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies a value for another task or thread. Lists and dicts are copied at any depth, with their cycles and their
 * sharing; everything else goes by reference.
 */
public final class Messages {
    private final Heap heap;
    private final boolean crossesThreads;
    private final LongList unfinished = new LongList();
    private @Nullable Map<Long, Long> copies;

    private Messages(Heap heap, boolean crossesThreads) {
        this.heap = heap;
        this.crossesThreads = crossesThreads;
    }

    public static long copyForTask(Heap heap, long value) {
        return isCopied(value) ? new Messages(heap, false).copy(value) : heap.retain(value);
    }

    /** While there is only one thread, the copy must still be {@linkplain Heap#share shared} before a second can see it. */
    public static long copyForThread(Heap heap, long value) {
        return new Messages(heap, heap.space().isThreaded()).copy(value);
    }

    private static boolean isCopied(long value) {
        return Value.isList(value) || Value.isDict(value);
    }

    private long copy(long value) {
        long root = isCopied(value) ? begin(value, Header.count(value) != 1) : byReference(value);
        try {
            while (!unfinished.isEmpty()) {
                finish(unfinished.pop(), value, root);
            }
        } catch (ScriptError e) {
            heap.release(root);
            throw e;
        }
        return root;
    }

    /** Makes a copy that still holds the original's children. */
    private long begin(long original, boolean mayRecur) {
        long copy = Value.isList(original)
                ? Lists.slice(heap, original, 0, Lists.size(original))
                : Dicts.copy(heap, original);
        if (crossesThreads) {
            // The sender's young collections must leave it alone, although it lies in the sender's pages.
            Header.set(copy, Header.OLD);
            if (Value.isDict(copy)) {
                shareKeys(copy);
            }
        }
        if (mayRecur) {
            if (copies == null) {
                copies = new HashMap<>();
            }
            copies.put(original, copy);
        }
        unfinished.add(copy);
        return copy;
    }

    /** A private shape stays as plain as its dict, whose later keys pass no barrier. Any other shape is shared already. */
    private void shareKeys(long dict) {
        for (int position = 0; !Shapes.isShared(Dicts.shape(dict)) && position < Dicts.end(dict); position++) {
            heap.share(Dicts.keyAt(dict, position));
        }
    }

    private void finish(long copy, long originalRoot, long root) {
        Edge children = Value.isList(copy) ? Edge.LIST_ITEMS : Edge.DICT_VALUES;
        long slot = children.start(Value.address(copy));
        for (int left = children.length(Value.address(copy)); left > 0; left--, slot += Long.BYTES) {
            heap.checkStop();
            long child = Memory.getLong(slot);
            if (!isCopied(child)) {
                if (crossesThreads) {
                    heap.replace(slot, byReference(child));
                }
                continue;
            }
            // One reference is the original container's and one is this copy's; any more, and it may be met again.
            boolean mayRecur = Header.count(child) != 2;
            Long known =
                    child == originalRoot ? Long.valueOf(root) : mayRecur && copies != null ? copies.get(child) : null;
            if (known == null) {
                heap.replace(slot, begin(child, mayRecur));
            } else {
                heap.store(copy, slot, heap.retain(known));
            }
        }
    }

    /** A string of the sender's is copied, which is cheaper than having both threads count it as shared. */
    private long byReference(long value) {
        if (crossesThreads && Value.isString(value) && !Header.isShared(value)) {
            return Strings.slice(heap, value, 0, Strings.length(value));
        }
        if (crossesThreads) {
            heap.share(value);
        }
        return heap.retain(value);
    }
}
