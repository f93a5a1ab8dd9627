package org.eigenscript.jit.arm64;

import java.util.List;
import java.util.Map;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.CacheFlush;
import org.eigenscript.jit.lir.EmulatedCpu;
import org.eigenscript.jit.lir.Registers;

/**
 * The AArch64 target. It never touches x18, which belongs to the platform, nor d8 to d15, which it would have to save.
 * x29 always points to a frame record, as macOS demands.
 */
public final class Arm64Backend implements Backend {
    static final int ARGUMENT = 0;

    /** The encoder's own: one for an operand, and one for an address. */
    static final int VALUE = 16;

    static final int ADDRESS = 17;
    static final int FLOAT_VALUE = Registers.FIRST_FLOAT + 31;

    static final int FRAME_RECORD = 29;
    static final int LINK = 30;

    /** The stack pointer or zero, by the instruction. */
    static final int SP = 31;

    static final int ZERO = 31;

    static final int CONTEXT = 20;

    /** The registers of the C caller's that we use, which are saved in pairs. */
    static final int FIRST_SAVED = 19;

    static final int SAVED_PAIRS = 3;

    private static final int SCRATCH = 15;
    private static final int FRAME = 19;

    @Override
    public String name() {
        return "aarch64";
    }

    @Override
    public boolean runsOn(String system, String architecture) {
        return architecture.equals(name()) && (system.equals("Linux") || system.startsWith("Mac"));
    }

    @Override
    public Registers registers() {
        List<Integer> floats = Registers.range(Registers.FIRST_FLOAT, Registers.FIRST_FLOAT + 8);
        floats.addAll(Registers.range(Registers.FIRST_FLOAT + 16, FLOAT_VALUE));
        return new Registers(
                Registers.range(0, SCRATCH),
                floats,
                FRAME,
                CONTEXT,
                SCRATCH,
                Registers.range(CONTEXT + 1, FIRST_SAVED + 2 * SAVED_PAIRS));
    }

    @Override
    public Encoder newEncoder() {
        return new Arm64Encoder();
    }

    @Override
    public CacheFlush cacheFlush(String system) {
        return system.startsWith("Mac")
                ? new CacheFlush(null, "sys_icache_invalidate", /* takesLength= */ true)
                : new CacheFlush("libgcc_s.so.1", "__clear_cache", /* takesLength= */ false);
    }

    @Override
    public EmulatedCpu emulatedCpu() {
        return new EmulatedCpu(
                /* architecture= */ 2,
                /* mode= */ 0,
                /* argument= */ 199,
                /* result= */ 199,
                /* stackPointer= */ 4,
                /* link= */ 2,
                Map.of());
    }
}
