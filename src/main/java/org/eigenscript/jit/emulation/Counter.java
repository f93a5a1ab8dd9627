package org.eigenscript.jit.emulation;

import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.jit.routines.StubWriter;

/** A C function that counts its calls. The host's back end writes it, since a call into Java costs ten times as much. */
final class Counter {
    final long function;

    private final Processor host;
    private final long cell = Emulator.allocate(Long.BYTES);
    private final int bytes;

    Counter(Backend hostBackend, Processor host) {
        this.host = host;
        Memory.putLong(cell, 0);
        byte[] code = StubWriter.counter(hostBackend, cell);
        bytes = code.length;
        function = host.seal(code);
        if (function == 0) {
            throw new IllegalStateException("no executable memory for the count of instructions");
        }
    }

    long count() {
        return Memory.getLong(cell);
    }

    void close() {
        host.free(function, bytes);
        Memory.free(cell);
    }
}
