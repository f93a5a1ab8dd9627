package org.eigenscript.jit.riscv64;

import java.util.List;
import java.util.Map;
import org.eigenscript.jit.lir.Backend;
import org.eigenscript.jit.lir.CacheFlush;
import org.eigenscript.jit.lir.EmulatedCpu;
import org.eigenscript.jit.lir.Registers;

/** The RISC-V target. It never touches gp, tp or s0, the frame pointer, nor a float register that it would have to save. */
public final class Riscv64Backend implements Backend {
    static final int ZERO = 0;
    static final int LINK = 1;
    static final int SP = 2;
    static final int ARGUMENT = 10;
    static final int CONTEXT = 18;

    /** The encoder's own: one for an operand, and one for an address. */
    static final int VALUE = 30;

    static final int ADDRESS = 31;
    static final int FLOAT_VALUE = Registers.FIRST_FLOAT + 31;

    private static final int FRAME = 9;

    /** A jump through t0 would count as a return, and this one never holds a jump's target. */
    private static final int SCRATCH = 5;

    /** What a C function must give back as it found it, of the registers that we use. */
    static final List<Integer> SAVED = List.of(LINK, FRAME, CONTEXT, 19, 20, 21, 22);

    /** Unicorn's number for mstatus, and the bits there that switch the floating-point unit on. */
    private static final int MSTATUS = 116;

    private static final long FLOATS_ON = 0x6000;

    @Override
    public String name() {
        return "riscv64";
    }

    @Override
    public boolean runsOn(String system, String architecture) {
        return architecture.equals(name()) && system.equals("Linux");
    }

    @Override
    public Registers registers() {
        List<Integer> floats = Registers.range(Registers.FIRST_FLOAT, Registers.FIRST_FLOAT + 8);
        floats.addAll(Registers.range(Registers.FIRST_FLOAT + 10, Registers.FIRST_FLOAT + 18));
        floats.addAll(Registers.range(Registers.FIRST_FLOAT + 28, FLOAT_VALUE));
        return new Registers(
                List.of(ARGUMENT, 11, 12, 13, 14, 15, 16, 17, 6, 7, 28, 29),
                floats,
                FRAME,
                CONTEXT,
                SCRATCH,
                SAVED.subList(SAVED.indexOf(CONTEXT) + 1, SAVED.size()));
    }

    @Override
    public String binutilsMachine() {
        return "riscv:rv64";
    }

    @Override
    public Encoder newEncoder() {
        return new Riscv64Encoder();
    }

    /** A {@code fence.i} would serve only the core that runs it, so the kernel is asked. */
    @Override
    public CacheFlush cacheFlush(String system) {
        return new CacheFlush(null, "__riscv_flush_icache", /* takesLength= */ false);
    }

    @Override
    public EmulatedCpu emulatedCpu() {
        return new EmulatedCpu(
                /* architecture= */ 8,
                /* mode= */ 8,
                /* argument= */ 11,
                /* result= */ 11,
                /* stackPointer= */ 3,
                /* link= */ 2,
                Map.of(MSTATUS, FLOATS_ON));
    }
}
