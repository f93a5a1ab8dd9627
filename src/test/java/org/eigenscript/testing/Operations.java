package org.eigenscript.testing;

import java.util.HexFormat;
import java.util.List;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;

/** Reads low-level operations written as in {@code ADD d=r1 a=r2 immediate=8}. Float registers are f0 and up. */
public final class Operations {
    private Operations() {}

    /** The bytes, in hexadecimal. */
    public static String encode(Backend backend, List<String> operations) {
        Backend.Encoder encoder = backend.newEncoder();
        operations.forEach(operation -> encoder.encode(parse(operation)));
        return HexFormat.ofDelimiter(" ").formatHex(encoder.finish());
    }

    /** Every operation has the same label. */
    public static Instruction parse(String text) {
        String[] words = text.split(" ", -1);
        Instruction instruction = new Instruction(LowOp.valueOf(words[0]));
        instruction.label = 0;
        for (int i = 1; i < words.length; i++) {
            String[] field = words[i].split("=", 2);
            switch (field[0]) {
                case "d" -> instruction.d = register(field[1]);
                case "a" -> instruction.a = register(field[1]);
                case "b" -> instruction.b = register(field[1]);
                case "index" -> instruction.index = register(field[1]);
                case "immediate" -> instruction.immediate = Long.decode(field[1]);
                case "offset" -> instruction.offset = Integer.parseInt(field[1]);
                case "width" -> instruction.width = Integer.parseInt(field[1]);
                case "condition" -> instruction.condition = Condition.valueOf(field[1]);
                default -> throw new IllegalArgumentException(words[i]);
            }
        }
        return instruction;
    }

    private static int register(String name) {
        return Integer.parseInt(name.substring(1)) + (name.startsWith("f") ? Registers.FIRST_FLOAT : 0);
    }
}
