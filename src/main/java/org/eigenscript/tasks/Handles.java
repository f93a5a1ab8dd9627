package org.eigenscript.tasks;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The channels and threads that scripts can still name, by number. A handle is a dict with that number, which also anchors
 * a {@linkplain Queues queue}. This table owns nothing: an entry goes when the last handle does. A dict with the number
 * alone is no handle.
 *
 * <p>While threads run, every queue here is shared, so it dies only while they are all stopped. A thread can therefore
 * retain one that it has just found.
 */
final class Handles {
    /** The Java half of a channel or a thread. */
    abstract static class Entry implements Space.Peer {
        private static final long JAVA_BYTES = 256;

        final long id;
        private final Handles table;

        /** Valid for as long as something holds it. */
        long queue = Value.NULL;

        Entry(Handles table, long id) {
            this.table = table;
            this.id = id;
        }

        @Override
        public final long bytes() {
            return JAVA_BYTES;
        }

        @Override
        public final void dispose() {
            table.entries.remove(id);
            abandon();
        }

        /** No handle to it is left. */
        void abandon() {}
    }

    private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

    /** Gives an entry its queue, and returns a handle with the number under a key. The caller holds both. */
    long open(Caller caller, Entry entry, String key) {
        Heap heap = caller.heap();
        entry.queue = caller.hold(Queues.create(heap, entry));
        heap.shareIfThreaded(entry.queue);
        entries.put(entry.id, entry);
        long handle = caller.hold(Dicts.anchoring(heap, entry.queue));
        Dicts.putField(heap, handle, key, Value.of((double) entry.id));
        return handle;
    }

    /** What a handle names, with its queue held by the caller; or null. */
    static @Nullable Entry find(Caller caller, long handle) {
        long queue = Value.isDict(handle) ? Dicts.anchored(handle) : Value.NULL;
        return queue == Value.NULL
                ? null
                : (Entry) Queues.peer(
                        caller.heap().space(), caller.hold(caller.heap().retain(queue)));
    }

    Collection<Entry> all() {
        return entries.values();
    }

    void share(Heap heap) {
        heap.destroyDoomed();
        for (Entry entry : all()) {
            heap.share(entry.queue);
        }
    }
}
