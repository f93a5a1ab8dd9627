package org.eigenscript.heap.alloc;

import org.eigenscript.heap.memory.LongList;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;

/**
 * One thread's pending changes to the counts of shared objects.
 *
 * <p>A shared object is freed only while all threads are stopped, so until then its count need not be right. Each thread
 * keeps its changes in a small table, which machine code can update too, and adds an entry to the real count only when it
 * needs the place. Threads that use the same function or shape thus never contend for its header.
 */
public final class SharedCounts {
    /** An object's entry is its address times this, shifted right. */
    public static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    public static final int SHIFT = 56;
    static final int ENTRIES = 1 << (Long.SIZE - SHIFT);

    /** Objects whose counts were seen at zero or below. They may have been retained since. */
    public final LongList doubtful = new LongList();

    private final long context;

    public SharedCounts(long context) {
        this.context = context;
    }

    public void add(long object, int change) {
        long entry = context + ((object * MULTIPLIER) >>> SHIFT) * Long.BYTES;
        if (Memory.getLong(entry + Context.SHARED_OBJECTS) != object) {
            flush(entry);
            Memory.putLong(entry + Context.SHARED_OBJECTS, object);
        }
        Memory.putLong(entry + Context.SHARED_CHANGES, Memory.getLong(entry + Context.SHARED_CHANGES) + change);
    }

    private void flush(long entry) {
        int change = (int) Memory.getLong(entry + Context.SHARED_CHANGES);
        long object = Memory.getLong(entry + Context.SHARED_OBJECTS);
        if (change != 0 && Memory.getAndAddInt(object + Header.COUNT, change) + change <= Header.SHARED_BIAS) {
            doubtful.add(object);
        }
        Memory.putLong(entry + Context.SHARED_OBJECTS, 0);
        Memory.putLong(entry + Context.SHARED_CHANGES, 0);
    }

    public void flushAll() {
        for (int index = 0; index < ENTRIES; index++) {
            flush(context + (long) index * Long.BYTES);
        }
    }
}
