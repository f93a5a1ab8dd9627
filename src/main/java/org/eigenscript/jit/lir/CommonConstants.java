package org.eigenscript.jit.lir;

import java.util.List;
import org.eigenscript.bytecode.Magnitude;
import org.eigenscript.heap.values.Value;

/** The wide constants that most code needs, which stay in registers on a target that has some to spare. */
public final class CommonConstants {
    /** The most used come first. Each costs a few instructions on every entry from Java. */
    private static final long[] VALUES = {
        Value.of(Magnitude.MODERATE.largest) << 1, Value.FIRST_HEAP, Value.ADDRESS_MASK, Value.NULL, Value.FALSE
    };

    private CommonConstants() {}

    /** Fills the registers, on the way in from Java. */
    public static void load(Emitter out) {
        List<Integer> homes = out.registers.constants();
        for (int i = 0; i < homes.size() && i < VALUES.length; i++) {
            out.constant(homes.get(i), VALUES[i]);
        }
    }

    /** Has an instruction take its immediate from a register, if one holds it. */
    public static Instruction use(Instruction instruction, Registers registers) {
        List<Integer> homes = registers.constants();
        for (int i = 0; i < homes.size() && i < VALUES.length; i++) {
            if (instruction.immediate == VALUES[i] && instruction.b == Instruction.NONE && takesWord(instruction)) {
                instruction.b = homes.get(i);
            }
        }
        return instruction;
    }

    private static boolean takesWord(Instruction instruction) {
        return switch (instruction.op) {
            case STORE, ADD, SUBTRACT, AND, OR, XOR, BRANCH, SET -> !Registers.isFloat(instruction.a);
            default -> false;
        };
    }
}
