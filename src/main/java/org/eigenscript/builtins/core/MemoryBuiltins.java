package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.Heap;
import org.eigenscript.tasks.TaskScheduler;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** Memory is freed as soon as nothing refers to it, so no script needs these; they keep existing programs running. */
final class MemoryBuiltins {
    private MemoryBuiltins() {}

    @Builtin(
            name = "heap_inuse",
            tape = TapeRole.EXTRA,
            doc = "The bytes that the script heap holds, counted in whole pages.",
            effect = READS)
    static double inUse(Heap heap) {
        return (double) heap.space().pool.bytes();
    }

    @Builtin(name = "arena_stats", doc = "The most bytes that the script heap has held.", effect = READS)
    static double peak(Heap heap) {
        return (double) heap.space().pool.peakBytes();
    }

    @Builtin(
            name = "arena_mark",
            doc = "Starts a stretch in which tasks may not suspend. There is no arena, so nothing else changes.",
            effect = READS)
    static void mark(Caller caller) {
        TaskScheduler.of(caller).setInArena(true);
    }

    @Builtin(
            name = "arena_reset",
            doc = "Ends that stretch. Values made since `arena_mark` stay valid while they are in use.",
            effect = READS)
    static void reset(Caller caller) {
        TaskScheduler.of(caller).setInArena(false);
    }

    @Builtin(name = "free_val", doc = "Does nothing: `value` stays valid while it is in use.", effect = READS)
    static void free(long value) {}

    @Builtin(name = "num_copy", doc = "Returns `number`.", effect = READS, pure = true)
    static double copy(double number) {
        return number;
    }
}
