package org.eigenscript.builtins;

import static org.eigenscript.vm.Builtin.Effect.READS;
import static org.eigenscript.vm.Builtin.Soft.NULL;

import org.eigenscript.heap.Heap;
import org.eigenscript.vm.Builtin;

/** Memory is freed as soon as nothing refers to it, so no script needs these; they keep existing programs running. */
final class MemoryBuiltins {
    private MemoryBuiltins() {}

    @Builtin(name = "heap_inuse", doc = "The bytes that the script heap holds, counted in whole pages.", effect = READS)
    static double inUse(Heap heap) {
        return (double) heap.space().bytes();
    }

    @Builtin(name = "arena_stats", doc = "The most bytes that the script heap has held.", effect = READS)
    static double peak(Heap heap) {
        return (double) heap.space().peakBytes();
    }

    @Builtin(name = "arena_mark", doc = "Does nothing, since there is no arena.", effect = READS)
    static void mark() {}

    @Builtin(
            name = "arena_reset",
            doc = "Does nothing: values made since `arena_mark` stay valid while they are in use.",
            effect = READS)
    static void reset() {}

    @Builtin(name = "free_val", doc = "Does nothing: `value` stays valid while it is in use.", effect = READS)
    static void free(long value) {}

    @Builtin(name = "num_copy", doc = "Returns `number`.", effect = READS, pure = true, soft = NULL)
    static double copy(double number) {
        return number;
    }
}
