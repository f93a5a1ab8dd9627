package org.eigenscript.heap;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Header;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.jspecify.annotations.Nullable;

/**
 * Queues: values on their way to someone, first in and first out. A channel, a task's mailbox and a thread's result are each
 * one. No script value is a queue; a handle {@linkplain Dicts#anchoring anchors} it, so what waits in it is freed with the
 * last handle, cycles included.
 *
 * <p>A queue is the one shared object that may hold unshared ones. What waits in it belongs to no thread: the sender has
 * given up its only reference, and the receiver will have the only one. Threads that share a queue must hold a lock of
 * their own.
 */
public final class Queues {
    private static final int HEAD = Space.Peer.OFFSET + Integer.BYTES; // int: the slots before it hold null
    private static final int RUN = HEAD + Integer.BYTES;
    static final int COUNT = RUN + Storage.COUNT;
    static final int VALUES = RUN + Storage.SLOTS;

    /** An empty queue takes this many values without allocating, and so without failing. */
    public static final int ROOM = 2;

    private Queues() {}

    /** An empty queue, whose death disposes of its peer if it has one. */
    public static long create(Heap heap, Space.@Nullable Peer peer) {
        long object = heap.allocate(Kind.QUEUE, RUN + Storage.TAIL + Storage.tailBytes(ROOM));
        Memory.putInt(
                object + Space.Peer.OFFSET,
                peer == null ? Space.Peer.NONE : heap.space().addPeer(peer));
        Memory.putInt(object + HEAD, 0);
        Storage.init(object, RUN);
        return Value.pointer(Kind.QUEUE, object);
    }

    /** The peer that a queue was made with, which must have been one. */
    public static Space.Peer peer(Space space, long queue) {
        return space.peer(Memory.getInt(Value.address(queue) + Space.Peer.OFFSET));
    }

    public static int size(long queue) {
        return Memory.getInt(Value.address(queue) + COUNT) - head(queue);
    }

    /** The slot of the first value. */
    public static int head(long queue) {
        return Memory.getInt(Value.address(queue) + HEAD);
    }

    private static long slot(long queue, int index) {
        return Memory.getLong(Value.address(queue) + VALUES) + (long) index * Long.BYTES;
    }

    /** The value is owned; the queue keeps it. */
    public static void add(Heap heap, long queue, long value) {
        long object = Value.address(queue);
        if (head(queue) >= size(queue)) {
            Memory.copy(slot(queue, head(queue)), slot(queue, 0), (long) size(queue) * Long.BYTES);
            Memory.putInt(object + COUNT, size(queue));
            Memory.putInt(object + HEAD, 0);
        }
        Storage.reserveFor(heap, object, RUN, value);
        if (!Header.isShared(queue)) {
            heap.barrier(queue, value);
        }
        int count = Memory.getInt(object + COUNT);
        Memory.putLong(slot(queue, count), value);
        Memory.putInt(object + COUNT, count + 1);
    }

    /** Takes the first value out of a queue that is not empty. */
    public static long remove(long queue) {
        long slot = slot(queue, head(queue));
        long value = Memory.getLong(slot);
        Memory.putLong(slot, Value.NULL);
        Memory.putInt(Value.address(queue) + HEAD, head(queue) + 1);
        return value;
    }
}
