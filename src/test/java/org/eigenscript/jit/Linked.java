package org.eigenscript.jit;

import org.eigenscript.heap.Space;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.emulation.Emulator;
import org.eigenscript.testing.Legs;

/** Gives a bare heap the collector's passes in a target's machine code. */
public final class Linked implements AutoCloseable {
    private final Linkage linkage;

    public Linked(Space space, String target) {
        Backend backend = Legs.backend(target);
        if (!Targets.isHost(backend)) {
            Legs.needEmulator();
        }
        linkage = new Linkage(
                backend,
                Targets.isHost(backend) ? new HostProcessor(backend) : new Emulator(backend.emulatedCpu(), null),
                space);
    }

    @Override
    public void close() {
        linkage.close();
    }
}
