package org.eigenscript.builtins;

import org.eigenscript.heap.Budget;

import static org.eigenscript.vm.Builtin.Effect.CALLS_BACK;

import org.eigenscript.heap.Census;
import org.eigenscript.heap.Dicts;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Builtin;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.HeapPaths;

/** What the module {@code gc} is built on. */
final class CollectorBuiltins {
    private static final double NANOS_PER_MILLI = 1e6;

    private CollectorBuiltins() {}

    @Builtin(name = "_gc_collect", doc = "Runs a full collection.", effect = CALLS_BACK)
    static void collect(Heap heap) {
        heap.collector().collectAll(heap);
    }

    @Builtin(name = "_gc_stats", doc = "The heap's counters.", effect = CALLS_BACK)
    static long statistics(Heap heap) {
        Space space = heap.space();
        Census census = Census.of(heap);
        Budget.Collections collections = space.collections();
        long kinds = heap.hold(Dicts.create(heap));
        for (Kind kind : Kind.values()) {
            if (kind != Kind.FREE) {
                put(heap, kinds, kind.label(), (double) census.blocks(kind));
            }
        }
        long statistics = heap.hold(Dicts.create(heap));
        put(heap, statistics, "live_bytes", (double) census.totalBytes());
        put(heap, statistics, "heap_bytes", (double) space.pool.bytes());
        put(heap, statistics, "peak_bytes", (double) space.pool.peakBytes());
        put(heap, statistics, "collections", (double) collections.count());
        put(heap, statistics, "max_young_pause_ms", collections.maxYoungNanos() / NANOS_PER_MILLI);
        put(heap, statistics, "max_full_pause_ms", collections.maxFullNanos() / NANOS_PER_MILLI);
        Dicts.putField(heap, statistics, "objects", heap.retain(kinds));
        return heap.retain(statistics);
    }

    private static void put(Heap heap, long dict, String key, double number) {
        Dicts.putField(heap, dict, key, Value.of(number));
    }

    @Builtin(name = "_gc_why_alive", doc = "The path that keeps a value alive.", effect = CALLS_BACK)
    static long whyAlive(Caller caller, long value) {
        String path = Value.isHeap(value) ? caller.pathTo(value) : null;
        return path == null ? Value.NULL : Strings.of(caller.heap(), path);
    }
}
