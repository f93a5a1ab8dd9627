package org.eigenscript.heap;

import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;

/** The growable run of slots at the end of a list or a dict: a count, a capacity, an address, then the first slots. */
final class Storage {
    static final int COUNT = 0; // int
    static final int CAPACITY = 4; // int
    static final int SLOTS = 8; // address
    static final int TAIL = 16;

    /** Longer runs start in a block of their own, so that the object stays small. */
    static final int MAX_TAIL_SLOTS = 28;

    static final int MAX_SLOTS = 1 << 30;

    private Storage() {}

    /** Sets up an empty run that uses the rest of a new object's block. */
    static void init(long object, int offset) {
        long run = object + offset;
        Memory.putInt(run + COUNT, 0);
        Memory.putInt(run + CAPACITY, (int) (Heap.blockBytes(object) - offset - TAIL) / Long.BYTES);
        Memory.putLong(run + SLOTS, run + TAIL);
    }

    static int tailBytes(long capacity) {
        return capacity <= MAX_TAIL_SLOTS ? (int) capacity * Long.BYTES : 0;
    }

    /** Makes room for this many slots, at least doubling, so that growing by one is cheap on average. */
    static void reserve(Heap heap, long object, int offset, long wanted) {
        long run = object + offset;
        int capacity = Memory.getInt(run + CAPACITY);
        if (wanted <= capacity) {
            return;
        }
        if (wanted > MAX_SLOTS) {
            throw ScriptError.limit("too many items (" + wanted + "; the limit is " + MAX_SLOTS + ")");
        }
        long slots = Math.min(MAX_SLOTS, Math.max(wanted, capacity * 2L + Lists.GROWTH));
        long block = heap.allocate(Kind.STORAGE, Header.SIZE + slots * Long.BYTES);
        long old = Memory.getLong(run + SLOTS);
        int count = Memory.getInt(run + COUNT);
        Memory.copy(old, block + Header.SIZE, (long) count * Long.BYTES);
        if (Memory.getInt(object + Header.COUNT) < 0) {
            // A reader may pair the new storage with a count from before the run last shrank.
            for (long slot = count; slot < capacity; slot++) {
                Memory.putLong(block + Header.SIZE + slot * Long.BYTES, Value.NULL);
            }
        }
        Memory.publishLong(run + SLOTS, block + Header.SIZE);
        Memory.putInt(run + CAPACITY, (int) ((Heap.blockBytes(block) - Header.SIZE) / Long.BYTES));
        if (old != run + TAIL) {
            heap.freeStorage(object, old - Header.SIZE);
        }
    }

    static boolean isLarge(long object, int offset) {
        long slots = Memory.getLong(object + offset + SLOTS);
        return slots != object + offset + TAIL
                && Memory.getByte(slots - Header.SIZE + Header.SIZE_CLASS) == SizeClasses.LARGE;
    }

    /** Gives up the first slot of a large run while no other thread can be reading it. The rest stay where they are. */
    static void dropFirst(long object, int offset) {
        long run = object + offset;
        long first = Memory.getLong(run + SLOTS);
        long words = (first - block(first - Header.SIZE)) / Long.BYTES;
        Memory.putLong(first, Header.word(Kind.STORAGE, SizeClasses.LARGE));
        Memory.putInt(first + Header.COUNT, (int) words);
        Header.set(first, Header.INSIDE);
        Memory.putLong(run + SLOTS, first + Header.SIZE);
        Memory.putInt(run + CAPACITY, Memory.getInt(run + CAPACITY) - 1);
        Memory.putInt(run + COUNT, Memory.getInt(run + COUNT) - 1);
    }

    /** The large block that a header starts, or stands in. */
    static long block(long header) {
        return Header.has(header, Header.INSIDE) ? header - (long) Header.count(header) * Long.BYTES : header;
    }

    /** Makes room for one more slot, and releases the owned value that was meant for it if there is none. */
    static void reserveFor(Heap heap, long object, int offset, long value) {
        long run = object + offset;
        int count = Memory.getInt(run + COUNT);
        if (count == Memory.getInt(run + CAPACITY)) {
            try {
                reserve(heap, object, offset, count + 1L);
            } catch (ScriptError e) {
                heap.release(value);
                throw e;
            }
        }
    }
}
