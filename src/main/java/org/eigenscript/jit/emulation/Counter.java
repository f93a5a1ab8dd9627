package org.eigenscript.jit.emulation;

import org.eigenscript.heap.Memory;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.Processor;
import org.eigenscript.jit.lir.Stubs;

/** A C function that counts its calls. The host's back end writes it, since a call into Java costs ten times as much. */
final class Counter {
    final long function;

    private final Processor host;
    private final long cell = Emulator.allocate(Long.BYTES);
    private final int bytes;

    Counter(Backend hostBackend, Processor host) {
        this.host = host;
        Memory.putLong(cell, 0);
        byte[] code = Stubs.counter(hostBackend, cell);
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
