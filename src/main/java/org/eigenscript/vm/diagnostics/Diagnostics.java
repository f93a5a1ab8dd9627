package org.eigenscript.vm.diagnostics;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.runtime.Reports;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** A VM's {@link Reports}. The classes that write them load only when one is asked for. */
public final class Diagnostics implements Reports {
    @Override
    public String details(Vm vm, Raised error) {
        Chunk chunk = error.chunk();
        String diagnosis = chunk == null || chunk.source == null
                ? ""
                : ErrorExcerpt.of(vm, error, chunk.source, chunk, error.pc());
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

    @Override
    public String observer(VmThread thread) {
        return ObserverDump.of(thread);
    }
}
