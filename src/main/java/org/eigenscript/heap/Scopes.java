package org.eigenscript.heap;

import org.eigenscript.heap.alloc.SizeClasses;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/** Scopes: the variables of one call, or one pass of a loop, that closures capture. */
public final class Scopes {
    /** The enclosing scope or namespace. Functions and namespaces keep theirs here too, so one walk serves all. */
    public static final int PARENT = Header.SIZE;

    public static final int COUNT = PARENT + Long.BYTES; // int
    public static final int SLOTS = COUNT + Long.BYTES;

    /** Objects with rows must be small. The compiler gives a bigger scope a namespace instead. */
    public static final int MAX_SLOTS = (SizeClasses.MAX_SMALL - SLOTS) / Long.BYTES;

    private Scopes() {}

    /** A scope whose variables are all unbound. */
    public static long create(Heap heap, long parent, int slots) {
        long scope = heap.allocate(Kind.SCOPE, offset(slots));
        Memory.putLong(scope + PARENT, heap.retain(parent));
        Memory.putInt(scope + COUNT, slots);
        for (int slot = 0; slot < slots; slot++) {
            Memory.putLong(scope + offset(slot), Value.UNBOUND);
        }
        return Value.pointer(Kind.SCOPE, scope);
    }

    public static int offset(int slot) {
        return SLOTS + slot * Long.BYTES;
    }

    /** Follows parent links from a scope, a namespace or a function; borrowed. */
    public static long ancestor(long start, int hops) {
        long scope = start;
        for (int hop = 0; hop < hops; hop++) {
            scope = Memory.getLong(Value.address(scope) + PARENT);
        }
        return scope;
    }

    /** Borrowed. */
    public static long get(long scope, int slot) {
        return Memory.getLong(Value.address(scope) + offset(slot));
    }

    /** The value is owned; the scope keeps it. */
    public static void set(Heap heap, long scope, int slot, long value) {
        heap.store(scope, Value.address(scope) + offset(slot), value);
    }
}
