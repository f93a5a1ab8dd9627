package org.eigenscript.heap.memory;

/**
 * A growable list of values outside the Java heap. A walk of a large heap would otherwise fill the Java heap with
 * outgrown arrays, and pause for the JVM's collector in the middle of ours.
 */
public final class WorkList {
    private static final long FIRST_CAPACITY = 1 << 10;
    private static final long KEPT_CAPACITY = 1 << 15;

    private long items;
    private long capacity;
    private long size;

    public long size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public long get(long index) {
        return Memory.getLong(items + index * Long.BYTES);
    }

    public void set(long index, long item) {
        Memory.putLong(items + index * Long.BYTES, item);
    }

    public void add(long item) {
        if (size == capacity) {
            grow(Math.max(FIRST_CAPACITY, 4 * capacity));
        }
        set(size++, item);
    }

    /** Makes room for so many items, which costs nothing until they are written, and returns the address of the first. */
    public long reserve(long room) {
        if (room > capacity) {
            grow(Math.max(KEPT_CAPACITY, room));
        }
        return items;
    }

    /** For whoever has written items into that room. */
    public void setSize(long written) {
        size = written;
    }

    private void grow(long grown) {
        long larger = Memory.allocate(grown * Long.BYTES);
        if (larger == 0) {
            throw new HeapFault("the system has no memory left for the collector");
        }
        if (items != 0) {
            Memory.copy(items, larger, size * Long.BYTES);
            Memory.free(items);
        }
        items = larger;
        capacity = grown;
    }

    public long pop() {
        return get(--size);
    }

    /** Empties the list, and gives back the room that one big walk needed. */
    public void clear() {
        size = 0;
        if (capacity > KEPT_CAPACITY) {
            free();
        }
    }

    /** Gives back all its memory. It can be used again. */
    public void free() {
        if (items != 0) {
            Memory.free(items);
        }
        items = 0;
        capacity = 0;
        size = 0;
    }
}
