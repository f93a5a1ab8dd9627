package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;

/** The heap half of a piece of code: it owns the code's values, and its death disposes of the Java half. */
public final class ChunkObjects {
    public static final int PEER = Space.Peer.OFFSET; // int
    public static final int ARITY = PEER + Integer.BYTES; // int
    public static final int ENTRY = ARITY + Integer.BYTES; // where machine code calls it
    public static final int IMAGE = ENTRY + Long.BYTES; // its instructions as machine code reads them, or 0
    public static final int REGISTERS = IMAGE + Long.BYTES; // int, set with the image
    public static final int EXTENT = REGISTERS + Integer.BYTES; // int, set with the image
    public static final int HEAT = EXTENT + Integer.BYTES; // int
    public static final int CALLS = HEAT + Integer.BYTES; // int: how often it has started in the interpreter
    static final int CONSTANTS = CALLS + Integer.BYTES; // a list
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
        Memory.putLong(chunk + IMAGE, 0);
        Memory.putInt(chunk + HEAT, 0);
        Memory.putInt(chunk + CALLS, 0);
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

    /** Whether a call enters optimised code. */
    public static boolean hasEntry(long chunk) {
        return Memory.getLong(Value.address(chunk) + ENTRY) != 0;
    }

    /** Lets machine code interpret it. The extent is the stack that a frame needs above its pointer. */
    public static void setImage(long chunk, long image, int registers, int extent) {
        Memory.putInt(Value.address(chunk) + REGISTERS, registers);
        Memory.putInt(Value.address(chunk) + EXTENT, extent);
        Memory.publishLong(Value.address(chunk) + IMAGE, image);
    }

    /** Sets how many more calls and loop passes the interpreter makes before it consults the native tier. */
    public static void setHeat(long chunk, int heat) {
        Memory.putInt(Value.address(chunk) + HEAT, heat);
    }

    /** Counts a call or a loop pass. Returns false if the heat has run out. */
    public static boolean spendHeat(long chunk) {
        int heat = Memory.getInt(Value.address(chunk) + HEAT);
        if (heat > 0) {
            setHeat(chunk, heat - 1);
        }
        return heat > 0;
    }

    public static int calls(long chunk) {
        return Memory.getInt(Value.address(chunk) + CALLS);
    }

    /** Counts an interpreted call. Returns whether the native tier must be consulted. */
    public static boolean countCall(long chunk) {
        Memory.putInt(Value.address(chunk) + CALLS, calls(chunk) + 1);
        return hasEntry(chunk) || !spendHeat(chunk);
    }

    /** Keeps a value alive for as long as the chunk lives, so that caches and machine code can hold its address. */
    public static void cache(Heap heap, long chunk, long value) {
        Lists.add(heap, Memory.getLong(Value.address(chunk) + CACHED), heap.retain(value));
    }
}
