package org.eigenscript.builtins.core;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.heap.Heap;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;

/** Memory is freed as soon as nothing refers to it, so a script has nothing to free. The {@code gc} module tells more. */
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

    @Builtin(name = "num_copy", doc = "Returns `number`.", effect = READS, pure = true)
    static double copy(double number) {
        return number;
    }
}
