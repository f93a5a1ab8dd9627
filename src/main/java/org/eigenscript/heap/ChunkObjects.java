package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/** The heap half of a piece of code: it owns the code's values, and its death disposes of the Java half. */
public final class ChunkObjects {
    private static final int PEER = Space.Peer.OFFSET; // int
    public static final int ARITY = PEER + Integer.BYTES; // int
    public static final int ENTRY = ARITY + Integer.BYTES; // where machine code calls it
    static final int CONSTANTS = ENTRY + Long.BYTES; // a list
    static final int CACHED = CONSTANTS + Long.BYTES; // a list of what its caches and feedback point at
    private static final int SIZE = CACHED + Long.BYTES;

    private ChunkObjects() {}

    /** The constants are an owned list; the chunk keeps it. */
    public static long create(Heap heap, Space.Peer peer, int arity, long constants) {
        long cached = Lists.create(heap, 0);
        long chunk = heap.allocate(Kind.CHUNK, SIZE);
        Memory.putInt(chunk + PEER, heap.space().addPeer(peer));
        Memory.putInt(chunk + ARITY, arity);
        Memory.putLong(chunk + ENTRY, 0);
        Memory.putLong(chunk + CONSTANTS, constants);
        Memory.putLong(chunk + CACHED, cached);
        return Value.pointer(Kind.CHUNK, chunk);
    }

    /** Gives a chunk that has never run another Java half, and the constants of that, an owned list. */
    public static void refill(Heap heap, long chunk, Space.Peer peer, long constants) {
        // This shares the constants with any thread that can reach the chunk, before that thread can find them.
        heap.store(chunk, Value.address(chunk) + CONSTANTS, constants);
        heap.space().replacePeer(Memory.getInt(Value.address(chunk) + PEER), peer);
    }

    public static Space.Peer peer(Space space, long chunk) {
        // The table must be read after the number, or it might be one from before the chunk was made.
        return space.peer(Memory.acquireInt(Value.address(chunk) + PEER));
    }

    public static void setEntry(long chunk, long address) {
        Memory.putLong(Value.address(chunk) + ENTRY, address);
    }

    /** Keeps a value alive for as long as the chunk lives, so that caches and machine code can hold its address. */
    public static void cache(Heap heap, long chunk, long value) {
        Lists.add(heap, Memory.getLong(Value.address(chunk) + CACHED), heap.retain(value));
    }
}
