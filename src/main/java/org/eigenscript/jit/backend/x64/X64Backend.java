package org.eigenscript.jit.backend.x64;

import java.util.List;
import java.util.Map;
import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.CacheFlush;
import org.eigenscript.jit.backend.EmulatedCpu;
import org.eigenscript.jit.backend.Processor;
import org.eigenscript.jit.lir.Registers;
import org.jspecify.annotations.Nullable;

/** The x86-64 target. */
public final class X64Backend implements Backend {
    static final int RAX = 0;
    static final int RCX = 1;
    static final int RDX = 2;
    static final int RBX = 3;
    static final int RSP = 4;
    static final int RBP = 5;
    static final int RSI = 6;
    static final int RDI = 7;
    static final int R11 = 11;
    static final int XMM15 = Registers.FIRST_FLOAT + 15;

    static final int FRAME = RBX;
    static final int CONTEXT = RBP;
    static final int SCRATCH = R11;

    /** What a C function must give back as it found it. */
    static final List<Integer> CALLEE_SAVED = List.of(RBX, RBP, 12, 13, 14, 15);

    @Override
    public String name() {
        return "x86_64";
    }

    @Override
    public boolean runsOn(String system, String architecture) {
        return (architecture.equals("amd64") || architecture.equals(name())) && !system.startsWith("Windows");
    }

    @Override
    public Registers registers() {
        List<Integer> floats = Registers.range(Registers.FIRST_FLOAT, XMM15);
        return new Registers(
                List.of(RAX, RSI, RDI, 8, 9, 10, 12, 13, 14, 15, RCX, RDX), floats, FRAME, CONTEXT, SCRATCH, List.of());
    }

    @Override
    public String binutilsMachine() {
        return "i386:x86-64:intel";
    }

    @Override
    public @Nullable Kernels loadKernels(Processor host) {
        return X64Kernels.load(host);
    }

    @Override
    public Encoder newEncoder() {
        return new X64Encoder();
    }

    @Override
    public @Nullable CacheFlush cacheFlush(String system) {
        return null;
    }

    @Override
    public EmulatedCpu emulatedCpu() {
        return new EmulatedCpu(
                /* architecture= */ 4,
                /* mode= */ 8,
                /* argument= */ 39,
                /* result= */ 35,
                /* stackPointer= */ 44,
                EmulatedCpu.ON_STACK,
                Map.of());
    }
}
