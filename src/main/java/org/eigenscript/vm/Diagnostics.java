package org.eigenscript.vm;

import org.eigenscript.bytecode.Chunk;
import org.jspecify.annotations.Nullable;

/** A VM's {@link Reports}. The classes that write them load only when one is asked for. */
public final class Diagnostics implements Reports {
    @Override
    public String details(Vm vm, Raised error) {
        Chunk chunk = error.chunk();
        String diagnosis =
                chunk == null || chunk.source == null ? "" : Diagnosis.of(vm, error, chunk.source, chunk, error.pc());
        return diagnosis + error.trace(vm.host.workingDirectory());
    }

    @Override
    public String heap(VmThread thread) {
        return HeapReport.of(thread);
    }

    @Override
    public @Nullable String pathTo(VmThread thread, long value) {
        return HeapPaths.of(thread, value);
    }
}
