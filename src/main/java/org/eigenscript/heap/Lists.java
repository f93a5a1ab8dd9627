package org.eigenscript.heap;

import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * Lists. A short one keeps its items in its own block; growing moves the items and never the list.
 *
 * <p>Writers of a shared list hold its lock, and check their positions again under it. Readers hold none: storage never
 * shrinks, and nothing that a shared object has held is freed before the reader's next safepoint.
 */
public final class Lists {
    private static final int RUN = Header.SIZE;
    public static final int COUNT = RUN + Storage.COUNT;
    public static final int CAPACITY = RUN + Storage.CAPACITY;
    public static final int ITEMS = RUN + Storage.SLOTS;
    public static final int TAIL = RUN + Storage.TAIL;

    public static final int MAX_TAIL_ITEMS = Storage.MAX_TAIL_SLOTS;

    /** Outgrown storage is replaced with twice as many slots, and this many more. */
    public static final int GROWTH = 3;

    private Lists() {}

    /** An empty list with room for some items. */
    public static long create(Heap heap, long capacity) {
        long object = heap.allocate(Kind.LIST, TAIL + Storage.tailBytes(capacity));
        Storage.init(object, RUN);
        long list = Value.pointer(Kind.LIST, object);
        if (capacity > MAX_TAIL_ITEMS) {
            try {
                reserve(heap, list, capacity);
            } catch (ScriptError e) {
                heap.release(list);
                throw e;
            }
        }
        return list;
    }

    /** A list of the values that lie at an address, each retained. */
    public static long copyOf(Heap heap, long values, int count) {
        long list = create(heap, count);
        try {
            addAllToFresh(heap, list, values, count);
        } catch (ScriptError e) {
            heap.release(list);
            throw e;
        }
        return list;
    }

    /** Adds the values that lie at an address, each retained, to a list that has room and that no object holds yet. */
    public static void addAllToFresh(Heap heap, long list, long values, int count) {
        int start = size(list);
        for (int done = 0; done < count; ) {
            if (done > 0) {
                heap.checkStop();
            }
            int more = Math.min(count - done, Heap.STEPS_PER_CHECK);
            long from = values + (long) done * Long.BYTES;
            long to = slot(list, start + done);
            for (int i = NumberRuns.copy(heap, from, to, more); i < more; i++) {
                Memory.putLong(to + (long) i * Long.BYTES, heap.retain(Memory.getLong(from + (long) i * Long.BYTES)));
            }
            done += more;
            Memory.putInt(Value.address(list) + COUNT, start + done);
        }
    }

    /** A list that takes over the last values of a stack. */
    public static long adopting(Heap heap, LongList stack, int count) {
        long list = create(heap, count);
        long items = items(list);
        int first = stack.size() - count;
        for (int i = 0; i < count; i++) {
            Memory.putLong(items + (long) i * Long.BYTES, stack.get(first + i));
        }
        stack.truncate(first);
        Memory.putInt(Value.address(list) + COUNT, count);
        return list;
    }

    /** Takes for its items the numbers that have been written at {@link #items} of an empty list that no object holds yet. */
    public static void adoptNumbers(long list, int count) {
        Memory.putInt(Value.addressOf(list, Value.LIST_TAG) + COUNT, count);
    }

    /** The items between two positions that the caller has checked. */
    public static long slice(Heap heap, long list, int from, int to) {
        return copyOf(heap, slot(list, from), to - from);
    }

    public static int size(long list) {
        return Memory.acquireInt(Value.addressOf(list, Value.LIST_TAG) + COUNT);
    }

    /** The address of the first item, valid until the list next grows. Read the size first. Only this class writes there, but see {@link #adoptNumbers}. */
    public static long items(long list) {
        return Memory.getLong(Value.addressOf(list, Value.LIST_TAG) + ITEMS);
    }

    private static long slot(long list, int index) {
        return items(list) + (long) index * Long.BYTES;
    }

    private static boolean has(long list, int index) {
        return index >= 0 && index < size(list);
    }

    /** The item at an index, borrowed; null if there is none. */
    public static long get(long list, int index) {
        return has(list, index) ? Memory.getLong(slot(list, index)) : Value.NULL;
    }

    /** The items, borrowed. */
    public static long[] toArray(long list) {
        long[] items = new long[size(list)];
        for (int index = 0; index < items.length; index++) {
            items[index] = get(list, index);
        }
        return items;
    }

    /** Replaces the item at an index that the caller has checked. The value is owned; the list keeps it. */
    public static void set(Heap heap, long list, int index, long value) {
        if (!Header.isShared(list)) {
            heap.store(list, slot(list, index), value);
            return;
        }
        synchronized (heap.lockOf(list)) {
            if (has(list, index)) {
                heap.store(list, slot(list, index), value);
            } else {
                heap.release(value);
            }
        }
    }

    /** Makes room in a list that is not shared. */
    public static void reserve(Heap heap, long list, long capacity) {
        Storage.reserve(heap, Value.address(list), RUN, capacity);
    }

    /** The value is owned; the list keeps it. */
    public static void add(Heap heap, long list, long value) {
        heap.barrier(list, value);
        if (Header.isShared(list)) {
            synchronized (heap.lockOf(list)) {
                addToFresh(heap, list, value);
            }
        } else {
            addToFresh(heap, list, value);
        }
    }

    /**
     * Adds to a list that no object holds yet, which cannot close a cycle and so needs no barrier.
     *
     * @param value owned; the list keeps it
     */
    public static void addToFresh(Heap heap, long list, long value) {
        long object = Value.addressOf(list, Value.LIST_TAG);
        Storage.reserveFor(heap, object, RUN, value);
        int count = size(list);
        Memory.putLong(slot(list, count), value);
        Memory.publishInt(object + COUNT, count + 1);
    }

    /**
     * Adds an item before a position.
     *
     * @param index from 0 to the size
     * @param value owned; the list keeps it
     */
    public static void insert(Heap heap, long list, int index, long value) {
        synchronized (heap.lockOf(list)) {
            add(heap, list, value);
            int last = size(list) - 1;
            if (index < last) {
                Memory.copy(slot(list, index), slot(list, index + 1), (long) (last - index) * Long.BYTES);
                Memory.putLong(slot(list, index), value);
            }
        }
    }

    /** Takes out the item at an index, and returns it owned; null if there is none. For a shared list it may be a safepoint. */
    public static long remove(Heap heap, long list, int index) {
        if (!Header.isShared(list) || (size(list) - 2L * index) * Long.BYTES < Heap.WORTH_A_STOP) {
            return remove(heap, list, index, !Header.isShared(list));
        }
        heap.stopOthers();
        try {
            return remove(heap, list, index, /* isAlone= */ true);
        } finally {
            heap.resumeOthers();
        }
    }

    /** A reader in another thread could not tell that the storage starts later. */
    private static long remove(Heap heap, long list, int index, boolean isAlone) {
        synchronized (heap.lockOf(list)) {
            long removed = get(list, index);
            if (isAlone && has(list, index) && isNearFront(list, index)) {
                Memory.copy(slot(list, 0), slot(list, 1), (long) index * Long.BYTES);
                Storage.dropFirst(Value.address(list), RUN);
            } else if (has(list, index)) {
                int last = size(list) - 1;
                Memory.copy(slot(list, index + 1), slot(list, index), (long) (last - index) * Long.BYTES);
                Memory.putLong(slot(list, last), Value.NULL);
                Memory.putInt(Value.address(list) + COUNT, last);
            }
            return removed;
        }
    }

    /** Whether it is better to move the items before an index than those after it. A list so keeps some room. */
    private static boolean isNearFront(long list, int index) {
        return size(list) > 2L * index + MAX_TAIL_ITEMS && Storage.isLarge(Value.address(list), RUN);
    }

    /** Takes the list's own items in a new order. */
    public static void reorder(Heap heap, long list, long[] items) {
        for (int index = 0; index < items.length; index++) {
            if (Header.isShared(list)) {
                // They may no longer be its items, so each is counted.
                set(heap, list, index, heap.retain(items[index]));
            } else {
                Memory.putLong(slot(list, index), items[index]);
            }
        }
    }

    /** Drops the items from a position on. */
    public static void truncate(Heap heap, long list, int size) {
        synchronized (heap.lockOf(list)) {
            for (int last = size(list) - 1; last >= Math.max(0, size); last--) {
                Memory.putInt(Value.address(list) + COUNT, last);
                heap.replace(slot(list, last), Value.NULL);
            }
        }
    }
}
