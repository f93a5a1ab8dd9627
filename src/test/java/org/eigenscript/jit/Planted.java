package org.eigenscript.jit;

import java.util.function.UnaryOperator;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.backend.CacheFlush;
import org.eigenscript.jit.backend.EmulatedCpu;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;
import org.jspecify.annotations.Nullable;

/** A back end with a fault put in on purpose, to show that the tests would notice it. No fault here can crash. */
record Planted(Backend sound, UnaryOperator<Instruction> fault) implements Backend {
    static final LowOp WRONGLY_ENCODED = LowOp.FLOAT_SUBTRACT;

    /** The two registers of a subtraction are in each other's fields. */
    static Backend wrongEncoding(Backend sound) {
        return new Planted(sound, i -> {
            if (i.op != WRONGLY_ENCODED || i.b == Instruction.NONE) {
                return i;
            }
            Instruction swapped = new Instruction(i.op);
            swapped.d = i.d;
            swapped.a = i.b;
            swapped.b = i.a;
            return swapped;
        });
    }

    /** One in every eight releases does nothing. */
    static Backend missingRelease(Backend sound) {
        int[] releases = {0};
        return new Planted(sound, i -> {
            boolean isRelease = i.op == LowOp.DECREMENT_JUMP_IF_ZERO
                    && i.a != sound.registers().context();
            return isRelease && ++releases[0] % 8 == 0 ? new Instruction(LowOp.ORDER_LOADS) : i;
        });
    }

    @Override
    public String name() {
        return sound.name();
    }

    @Override
    public boolean runsOn(String system, String architecture) {
        return sound.runsOn(system, architecture);
    }

    @Override
    public Registers registers() {
        return sound.registers();
    }

    @Override
    public @Nullable CacheFlush cacheFlush(String system) {
        return sound.cacheFlush(system);
    }

    @Override
    public EmulatedCpu emulatedCpu() {
        return sound.emulatedCpu();
    }

    @Override
    public Encoder newEncoder() {
        Encoder encoder = sound.newEncoder();
        return new Encoder() {
            @Override
            public void encode(Instruction instruction) {
                encoder.encode(fault.apply(instruction));
            }

            @Override
            public byte[] finish() {
                return encoder.finish();
            }

            @Override
            public int offsetOf(int label) {
                return encoder.offsetOf(label);
            }
        };
    }
}
