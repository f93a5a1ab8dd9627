package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/** Functions: a chunk of code and the scope that it was made in. */
public final class Functions {
    public static final int SCOPE = Scopes.PARENT;
    public static final int CHUNK = SCOPE + Long.BYTES;
    public static final int SIZE = CHUNK + Long.BYTES;

    private Functions() {}

    /** A closure over a scope, a namespace or null. */
    public static long create(Heap heap, long chunk, long scope) {
        long function = heap.allocate(Kind.FUNCTION, SIZE);
        Memory.putLong(function + SCOPE, heap.retain(scope));
        Memory.putLong(function + CHUNK, heap.retain(chunk));
        return Value.pointer(Kind.FUNCTION, function);
    }

    /** Borrowed. */
    public static long chunk(long function) {
        return Memory.getLong(Value.address(function) + CHUNK);
    }
}
