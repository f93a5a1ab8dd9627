package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * The keys of a dict, in order, with a hash index. A shared shape never changes and serves every dict with those keys,
 * so its address alone says where a field lies. A {@link Header#PRIVATE} one belongs to one dict and changes with it.
 *
 * <p>The storage holds {@code capacity} keys and then twice as many ints, each a key's position plus one.
 */
public final class Shapes {
    public static final int PARENT = Header.SIZE; // the shape with one key fewer
    static final int SUCCESSOR = PARENT + Long.BYTES; // the last child looked up; not owned
    public static final int HOLES = SUCCESSOR + Long.BYTES; // int: removed keys, which are left as UNBOUND
    public static final int COUNT = HOLES + Long.BYTES; // int
    public static final int CAPACITY = COUNT + Integer.BYTES; // int: a power of two
    public static final int KEYS = CAPACITY + Integer.BYTES; // address
    private static final int SIZE = KEYS + Long.BYTES;

    /** A dict with more keys than this gets a private shape. */
    public static final int MAX_SHARED_KEYS = 128;

    private static final int MAX_KEYS = 1 << 29;

    private Shapes() {}

    /** The shape with no keys; borrowed. */
    public static long empty(Heap heap) {
        return heap.space().internTables.emptyShape(heap);
    }

    /** The shared shape that adds a key to a shared shape that lacks it; borrowed until the next safepoint. */
    public static long extend(Heap heap, long shape, long key) {
        return extend(heap, shape, key, /* mayRefuse= */ false);
    }

    /** The same for a key that data has supplied. If it may refuse, it gives null where dicts of unlike keys have made many shapes. */
    static long extend(Heap heap, long shape, long key, boolean mayRefuse) {
        long successor = Memory.getLong(Value.address(shape) + SUCCESSOR);
        if (successor == Value.NULL || !Strings.equal(keyAt(successor, count(shape)), key)) {
            successor = heap.space().internTables.extend(heap, shape, key, mayRefuse);
            Memory.publishLong(Value.address(shape) + SUCCESSOR, successor);
        }
        return successor;
    }

    static void forgetSuccessor(long dying) {
        Memory.putLong(Value.address(Memory.getLong(Value.address(dying) + PARENT)) + SUCCESSOR, Value.NULL);
    }

    static long create(Heap heap, int room) {
        if (room > MAX_KEYS) {
            throw ScriptError.limit("too many keys (the limit is " + MAX_KEYS + ")");
        }
        int capacity = room <= 2 ? 2 : Integer.highestOneBit(room - 1) * 2;
        long keys = heap.allocate(Kind.STORAGE, Header.SIZE + capacity * 2L * Long.BYTES) + Header.SIZE;
        Memory.fill(keys + (long) capacity * Long.BYTES, (long) capacity * Long.BYTES, 0);
        long shape = heap.allocate(Kind.SHAPE, SIZE);
        Memory.putLong(shape + PARENT, Value.NULL);
        Memory.putLong(shape + SUCCESSOR, Value.NULL);
        Memory.putInt(shape + HOLES, 0);
        Memory.putInt(shape + COUNT, 0);
        Memory.putInt(shape + CAPACITY, capacity);
        Memory.putLong(shape + KEYS, keys);
        return Value.pointer(Kind.SHAPE, shape);
    }

    static long createChild(Heap heap, long parent, long key) {
        long child = copy(heap, parent, count(parent) + 1, 0);
        Memory.putLong(Value.address(child) + PARENT, heap.retain(parent));
        add(heap, child, key);
        return child;
    }

    /** A new shape with the same keys, and only those holes that lie among its first few positions. */
    static long copy(Heap heap, long shape, int room, int fixedPositions) {
        long copy = create(heap, room);
        for (int position = 0, count = count(shape); position < count; position++) {
            long key = keyAt(shape, position);
            if (key != Value.UNBOUND) {
                add(heap, copy, key);
            } else if (position < fixedPositions) {
                addHole(copy);
            }
        }
        return copy;
    }

    /** Adds a position without a key to a shape that has room, and that no other thread can reach. */
    static void addHole(long shape) {
        Memory.putLong(keys(shape) + (long) count(shape) * Long.BYTES, Value.UNBOUND);
        Memory.putInt(Value.address(shape) + COUNT, count(shape) + 1);
        Memory.putInt(Value.address(shape) + HOLES, holes(shape) + 1);
    }

    public static boolean isShared(long shape) {
        return !Header.has(shape, Header.PRIVATE);
    }

    /** The number of positions, holes included. */
    public static int count(long shape) {
        return Memory.acquireInt(Value.address(shape) + COUNT);
    }

    static int holes(long shape) {
        return Memory.getInt(Value.address(shape) + HOLES);
    }

    static int capacity(long shape) {
        return Memory.getInt(Value.address(shape) + CAPACITY);
    }

    private static long keys(long shape) {
        return Memory.getLong(Value.address(shape) + KEYS);
    }

    /** Borrowed; {@link Value#UNBOUND} in a hole. */
    public static long keyAt(long shape, int position) {
        return Memory.getLong(keys(shape) + (long) position * Long.BYTES);
    }

    /** The position of a key, or -1. */
    public static int find(long shape, long key) {
        long keys = keys(shape);
        int capacity = capacity(shape);
        long index = keys + (long) capacity * Long.BYTES;
        int hash = Strings.hash(key);
        for (int probe = hash; ; probe++) {
            int position = Memory.getInt(index + (long) (probe & (2 * capacity - 1)) * Integer.BYTES) - 1;
            if (position < 0) {
                return -1;
            }
            long found = Memory.getLong(keys + (long) position * Long.BYTES);
            if (found == key || (found != Value.UNBOUND && Strings.hash(found) == hash && Strings.equal(found, key))) {
                return position;
            }
        }
    }

    /** Adds a key that is absent to a shape that has room. */
    static void add(Heap heap, long shape, long key) {
        int capacity = capacity(shape);
        int position = count(shape);
        long index = keys(shape) + (long) capacity * Long.BYTES;
        Memory.putLong(keys(shape) + (long) position * Long.BYTES, heap.retain(key));
        Memory.publishInt(Value.address(shape) + COUNT, position + 1);
        for (int probe = Strings.hash(key); ; probe++) {
            long entry = index + (long) (probe & (2 * capacity - 1)) * Integer.BYTES;
            int taken = Memory.getInt(entry);
            // A hole's entry is used again, or a key that comes and goes would make its chain ever longer.
            if (taken == 0 || (holes(shape) > 0 && keyAt(shape, taken - 1) == Value.UNBOUND)) {
                Memory.publishInt(entry, position + 1);
                return;
            }
        }
    }

    static void punchHole(Heap heap, long shape, int position) {
        Memory.putInt(Value.address(shape) + HOLES, holes(shape) + 1);
        heap.replace(keys(shape) + (long) position * Long.BYTES, Value.UNBOUND);
    }
}
