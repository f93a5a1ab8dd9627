package org.eigenscript.heap;

import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/**
 * Dicts: a {@linkplain Shapes shape} that holds the keys, and a run of values in the same order. Literals and field
 * stores keep a dict on shared shapes; a computed key or a removal gives it a private one.
 *
 * <p>Between threads, dicts follow the rules of {@link Lists}. A reader finds a position and then loads from it, with no lock,
 * so while other threads run a position never changes its meaning: a value is in place before the key that leads to it, and
 * a removal takes only the key. The value goes, and holes are closed, when all threads next stop.
 *
 * <p>A <em>module's dict</em> has no values of its own. Each slot holds the {@linkplain Cells cell} of a bound variable, and a hole
 * at the first position holds the namespace. The readers here look through the cell, and the writers hand over to
 * {@link ModuleWriter}. Its shape is private, so a site that has cached a shape never takes it for a record.
 */
public final class Dicts {
    public static final int SHAPE = Header.SIZE;
    private static final int RUN = SHAPE + Long.BYTES;
    public static final int COUNT = RUN + Storage.COUNT;
    public static final int CAPACITY = RUN + Storage.CAPACITY;
    public static final int VALUES = RUN + Storage.SLOTS;
    public static final int TAIL = RUN + Storage.TAIL;

    public static final int MAX_TAIL_VALUES = Storage.MAX_TAIL_SLOTS;

    /**
     * Data from outside with no more keys is taken for a record, so that like ones share a shape. With more it is likelier a
     * table, and shared shapes would only cost it time.
     */
    public static final int MAX_RECORD_KEYS = 64;

    /** The room that an empty literal gets, since fields are about to be added. */
    public static final int EMPTY_ROOM = 4;

    /** Changes the variables behind modules' dicts, which takes more than the heap knows. All parameters are borrowed. */
    public interface ModuleWriter {
        void put(long module, long key, long value);

        /** Returns whether the key was there. */
        boolean remove(long module, long key);
    }

    private Dicts() {}

    public static long create(Heap heap) {
        return create(heap, EMPTY_ROOM);
    }

    /** An empty dict that expects about this many keys. */
    public static long create(Heap heap, int room) {
        return unfilled(heap, Shapes.empty(heap), room);
    }

    /** A dict of a shared shape, with the values that lie at an address, each retained. */
    public static long withShape(Heap heap, long shape, long values) {
        int count = Shapes.count(shape);
        long dict = unfilled(heap, shape, count == 0 ? EMPTY_ROOM : count);
        for (int position = 0; position < count; position++) {
            Memory.putLong(slot(dict, position), heap.retain(Memory.getLong(values + (long) position * Long.BYTES)));
        }
        Memory.putInt(Value.address(dict) + COUNT, count);
        return dict;
    }

    /** A dict with room for the values of a shape, which the caller fills in and counts. */
    private static long unfilled(Heap heap, long shape, int room) {
        long object = heap.allocate(Kind.DICT, TAIL + Storage.tailBytes(room));
        Memory.putLong(object + SHAPE, heap.retain(shape));
        Storage.init(object, RUN);
        long dict = Value.pointer(Kind.DICT, object);
        try {
            Storage.reserve(heap, object, RUN, Shapes.count(shape));
        } catch (ScriptError e) {
            heap.release(dict);
            throw e;
        }
        return dict;
    }

    /** A dict of a shared shape, whose values it takes from a list at even steps, leaving null in their places. */
    public static long adopting(Heap heap, long shape, LongList values, int first, int step) {
        int count = Shapes.count(shape);
        long dict = unfilled(heap, shape, count);

        for (int position = 0, from = first; position < count; position++, from += step) {
            Memory.putLong(slot(dict, position), values.get(from));
            values.set(from, Value.NULL);
        }
        Memory.putInt(Value.address(dict) + COUNT, count);
        return dict;
    }

    /**
     * An empty dict that keeps a {@linkplain Queues queue} alive, as its copies will. The queue lies in a hole at the first
     * position, where no script can see it.
     */
    public static long anchoring(Heap heap, long queue) {
        return hiding(heap, queue, Header.PRIVATE);
    }

    /** A module's dict that shows none of the variables of its namespace yet. */
    public static long ofModule(Heap heap, long namespace) {
        return hiding(heap, namespace, Header.PRIVATE | Header.MODULE);
    }

    public static boolean isModule(long dict) {
        return Header.has(shape(dict), Header.MODULE);
    }

    /** Borrowed. */
    public static long namespaceOf(long module) {
        return Memory.getLong(slot(module, 0));
    }

    /** The cell at a position that {@link Shapes#find} gave for a module's dict; borrowed. */
    public static long cellAt(long module, int position) {
        return Memory.getLong(slot(module, position));
    }

    /** Whether a dict is a module's, and has a certain cell at a position. */
    public static boolean hasCellAt(long dict, int position, long cell) {
        return position < end(dict) && Memory.getLong(slot(dict, position)) == cell;
    }

    /** Makes a module's dict show a variable, under its name. */
    public static void showCell(Heap heap, long module, long cell) {
        synchronized (heap.lockOf(module)) {
            write(heap, module, Cells.name(cell), heap.retain(cell), false);
        }
    }

    private static long hiding(Heap heap, long hidden, int shapeFlags) {
        long shape = Shapes.create(heap, EMPTY_ROOM);
        Header.set(shape, shapeFlags);
        Shapes.addHole(shape);
        long dict = unfilled(heap, shape, EMPTY_ROOM);
        heap.release(shape);
        Memory.putLong(slot(dict, 0), heap.retain(hidden));
        Memory.putInt(Value.address(dict) + COUNT, 1);
        return dict;
    }

    /** The queue that a dict anchors, borrowed; or null. */
    public static long anchored(long dict) {
        long first = valueAt(dict, 0);
        return Value.is(first, Kind.QUEUE) ? first : Value.NULL;
    }

    /** A dict with the same keys and values. That of a module is an ordinary one. */
    public static long copy(Heap heap, long dict) {
        if (Shapes.isShared(shape(dict)) && !Header.isShared(dict)) {
            return withShape(heap, shape(dict), slot(dict, 0));
        }
        long copy = anchored(dict) != Value.NULL ? anchoring(heap, valueAt(dict, 0)) : create(heap, size(dict));
        try {
            boolean isRecord = Shapes.isShared(shape(dict)) || isModule(dict);
            for (int position = 0; position < end(dict); position++) {
                long key = keyAt(dict, position);
                if (key != Value.UNBOUND) {
                    put(heap, copy, key, heap.retain(valueAt(dict, position)), isRecord);
                }
            }
        } catch (ScriptError e) {
            heap.release(copy);
            throw e;
        }
        return copy;
    }

    /** Borrowed. */
    public static long shape(long dict) {
        return Memory.acquireLong(Value.addressOf(dict, Value.DICT_TAG) + SHAPE);
    }

    public static int size(long dict) {
        return Math.max(0, end(dict) - Shapes.holes(shape(dict)));
    }

    /** One past the last position. Positions run in insertion order; a removed key leaves a hole. */
    public static int end(long dict) {
        return Memory.acquireInt(Value.addressOf(dict, Value.DICT_TAG) + COUNT);
    }

    /** Borrowed; {@link Value#UNBOUND} in a hole or past the end. */
    public static long keyAt(long dict, int position) {
        long shape = shape(dict);
        return position < Shapes.count(shape) ? Shapes.keyAt(shape, position) : Value.UNBOUND;
    }

    /** Borrowed; null past the end. What a hole holds is not for scripts. */
    public static long valueAt(long dict, int position) {
        long value = position < end(dict) ? Memory.getLong(slot(dict, position)) : Value.NULL;
        return Value.is(value, Kind.CELL) && isModule(dict) ? variable(value) : value;
    }

    /** The cell of a key that was just removed is unbound. */
    private static long variable(long cell) {
        long value = Cells.value(cell);
        return value == Value.UNBOUND ? Value.NULL : value;
    }

    /** Replaces the value at a position that the caller has checked, in any dict but a module's. The value is owned; the dict keeps it. */
    public static void setAt(Heap heap, long dict, int position, long value) {
        if (!Header.isShared(dict)) {
            heap.store(dict, slot(dict, position), value);
            return;
        }
        synchronized (heap.lockOf(dict)) {
            if (keyAt(dict, position) == Value.UNBOUND) {
                heap.release(value);
            } else {
                heap.store(dict, slot(dict, position), value);
            }
        }
    }

    /** The address of a value, valid until the dict next grows. Read the shape that gives the position first. */
    public static long slot(long dict, int position) {
        return Memory.getLong(Value.address(dict) + VALUES) + (long) position * Long.BYTES;
    }

    /** The value under a string key, borrowed, or {@link Value#UNBOUND}. */
    public static long find(long dict, long key) {
        int position = Shapes.find(shape(dict), key);
        return position < 0 ? Value.UNBOUND : valueAt(dict, position);
    }

    /** The value under a string key, borrowed, or null. */
    public static long get(long dict, long key) {
        long found = find(dict, key);
        return found == Value.UNBOUND ? Value.NULL : found;
    }

    /** The value under a name, borrowed, or null. */
    public static long get(Heap heap, long dict, String name) {
        return get(dict, heap.space().internTables.intern(heap, name));
    }

    /**
     * Stores under a computed key.
     *
     * @param value owned; the dict keeps it
     */
    public static void put(Heap heap, long dict, long key, long value) {
        put(heap, dict, key, value, Header.has(key, Header.INTERNED) && Strings.length(key) > 1);
    }

    /**
     * Stores under a key that names a field of a record, so that like records share a shape.
     *
     * @param value owned; the dict keeps it
     */
    public static void putField(Heap heap, long dict, long key, long value) {
        put(heap, dict, key, value, true);
    }

    /** The value is owned; the dict keeps it. */
    public static void putField(Heap heap, long dict, String name, long value) {
        long key;
        try {
            key = heap.space().internTables.intern(heap, name);
        } catch (ScriptError e) {
            heap.release(value);
            throw e;
        }
        putField(heap, dict, key, value);
    }

    static void put(Heap heap, long dict, long key, long value, boolean isField) {
        if (isModule(dict)) {
            try {
                heap.moduleWriter().put(dict, key, value);
            } finally {
                heap.release(value);
            }
        } else if (Header.isShared(dict)) {
            synchronized (heap.lockOf(dict)) {
                write(heap, dict, key, value, isField);
            }
        } else {
            write(heap, dict, key, value, isField);
        }
    }

    private static void write(Heap heap, long dict, long key, long value, boolean isField) {
        int position = Shapes.find(shape(dict), key);
        if (position >= 0) {
            heap.store(dict, slot(dict, position), value);
            return;
        }
        long object = Value.address(dict);
        boolean mayStayRecord = isField && Shapes.isShared(shape(dict)) && end(dict) < Shapes.MAX_SHARED_KEYS;
        long extended = Value.NULL;
        // Growing may collect, which would drop an interned key that only its table holds.
        heap.retain(key);
        // All that can fail comes before the first change.
        try {
            Storage.reserve(heap, object, RUN, end(dict) + 1L);
            if (mayStayRecord) {
                extended = heap.retain(Shapes.extend(heap, shape(dict), key, /* mayRefuse= */ true));
            }
            if (extended == Value.NULL && (Shapes.isShared(shape(dict)) || end(dict) == Shapes.capacity(shape(dict)))) {
                int kept = hasRacingReaders(heap, dict) ? end(dict) : size(dict);
                rebuild(heap, dict, kept + kept / 2 + 4, hasRacingReaders(heap, dict));
            }
        } catch (ScriptError e) {
            heap.release(value);
            heap.release(key);
            throw e;
        }
        int end = end(dict);
        heap.barrier(dict, value);
        Memory.putLong(slot(dict, end), value);
        Memory.publishInt(object + COUNT, end + 1);
        if (extended != Value.NULL) {
            heap.store(dict, object + SHAPE, extended);
        } else {
            heap.barrier(dict, key);
            Shapes.add(heap, shape(dict), key);
        }
        heap.release(key);
    }

    private static boolean hasRacingReaders(Heap heap, long dict) {
        return Header.isShared(dict) && !heap.space().countsAreExact;
    }

    /** Moves a dict to a new private shape, and closes its holes unless it must keep its positions. */
    private static void rebuild(Heap heap, long dict, int room, boolean keepsPositions) {
        int fixed = keepsPositions ? end(dict) : anchored(dict) != Value.NULL || isModule(dict) ? 1 : 0;
        long rebuilt = Shapes.copy(heap, shape(dict), room, fixed);
        Header.set(rebuilt, isModule(dict) ? Header.PRIVATE | Header.MODULE : Header.PRIVATE);
        int kept = fixed;
        for (int position = fixed, end = end(dict); position < end; position++) {
            if (keyAt(dict, position) != Value.UNBOUND && kept++ != position) {
                Memory.putLong(slot(dict, kept - 1), Memory.getLong(slot(dict, position)));
                Memory.putLong(slot(dict, position), Value.NULL);
            }
        }
        Memory.putInt(Value.address(dict) + COUNT, kept);
        heap.store(dict, Value.address(dict) + SHAPE, rebuilt);
    }

    private static boolean isSparse(long dict) {
        return Shapes.holes(shape(dict)) > size(dict) + 8;
    }

    /** Returns whether the key was there. */
    public static boolean remove(Heap heap, long dict, long key) {
        return isModule(dict) ? heap.moduleWriter().remove(dict, key) : removeKey(heap, dict, key);
    }

    /** The same, but in a module's dict it leaves the variable as it is. */
    public static boolean removeKey(Heap heap, long dict, long key) {
        synchronized (heap.lockOf(dict)) {
            if (Shapes.find(shape(dict), key) < 0) {
                return false;
            }
            boolean isRacing = hasRacingReaders(heap, dict);
            if (Shapes.isShared(shape(dict)) || (!isRacing && isSparse(dict))) {
                rebuild(heap, dict, size(dict) * 2, isRacing);
            }
            int position = Shapes.find(shape(dict), key);
            Shapes.punchHole(heap, shape(dict), position);
            if (isRacing) {
                heap.deferRemoval(dict, position);
            } else {
                emptyHole(heap, dict, position);
            }
            return true;
        }
    }

    /** Drops the value of a removed key. No other thread may be reading the dict. */
    static void emptyHole(Heap heap, long dict, int position) {
        heap.replace(slot(dict, position), Value.NULL);
    }

    /** Closes a dict's holes, all of them empty, if it has many. No other thread may be reading it. */
    static void closeHoles(Heap heap, long dict) {
        try {
            if (isSparse(dict)) {
                rebuild(heap, dict, size(dict) * 2 + 1, false);
            }
        } catch (ScriptError noRoom) {
            // It is whole as it is, and the next removal tries again.
        }
    }
}
