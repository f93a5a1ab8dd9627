package org.eigenscript.jit.backend;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.jspecify.annotations.Nullable;

/** A hardware target. It knows nothing of the language, and is found through {@link java.util.ServiceLoader}. */
public interface Backend {
    /** The value of {@code EIGS_JIT_TARGET} that names it. */
    String name();

    /** Whether its code runs on a host, given as the JVM's {@code os.name} and {@code os.arch}. */
    boolean runsOn(String system, String architecture);

    Registers registers();

    Encoder newEncoder();

    /** What must be called on new code, on a system that it runs on; null where the hardware needs nothing. */
    @Nullable
    CacheFlush cacheFlush(String system);

    EmulatedCpu emulatedCpu();

    /** Its kernels, put on the host's own processor for good; null if it has none that this one can run. */
    default @Nullable Kernels loadKernels(Processor host) {
        return null;
    }

    /** What GNU objdump calls the target, after {@code -m}. */
    default String binutilsMachine() {
        return name();
    }

    /** Turns instructions on physical registers into bytes. */
    interface Encoder {
        void encode(Instruction instruction);

        /** The code, which may run at any address. */
        byte[] finish();

        /** Where a label lies in the finished code. */
        int offsetOf(int label);
    }
}
