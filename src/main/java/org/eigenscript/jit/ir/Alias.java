package org.eigenscript.jit.ir;

import java.util.HashMap;
import java.util.Map;

/** Disjoint parts of the heap, one bit each, so that a write is known to leave the other parts alone. */
public final class Alias {
    /** What never changes once an object exists. */
    public static final long IMMUTABLE = 0;

    public static final long ALL = -1;

    /** A list's count, capacity and storage. */
    public static final long LIST = 1;

    public static final long ITEMS = 2;

    /** A dict's shape, count, capacity and storage, and the keys of a private shape. */
    public static final long DICT = 4;

    public static final long BUFFER = 8;

    /** Which trajectory a cell has. */
    public static final long TRAJECTORIES = 16;

    private static final int FIRST_FIELD = 5;
    private static final int FIELD_BITS = 32;
    private static final int FIRST_CELL = FIRST_FIELD + FIELD_BITS;
    private static final int CELL_BITS = 20;
    private static final int FIRST_SLOT = FIRST_CELL + CELL_BITS;
    private static final int SLOT_BITS = Long.SIZE - FIRST_SLOT;

    /** The values of dicts, under any key. */
    public static final long FIELDS = ((1L << FIELD_BITS) - 1) << FIRST_FIELD;

    /** The value of any cell. */
    public static final long CELLS = ((1L << CELL_BITS) - 1) << FIRST_CELL;

    private final Map<Long, Integer> keys = new HashMap<>();
    private final Map<Long, Integer> cells = new HashMap<>();

    public long field(long key) {
        return 1L << (FIRST_FIELD + number(keys, key) % FIELD_BITS);
    }

    public long cell(long cell) {
        return 1L << (FIRST_CELL + number(cells, cell) % CELL_BITS);
    }

    public static long slot(int index) {
        return 1L << (FIRST_SLOT + index % SLOT_BITS);
    }

    private static int number(Map<Long, Integer> known, long thing) {
        known.putIfAbsent(thing, known.size());
        return known.get(thing);
    }
}
