package org.eigenscript.jit.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.jspecify.annotations.Nullable;

/** Describes a compiled function as low-level operations, each with the bytes that it became. */
public final class Listing {
    /**
     * One operation.
     *
     * @param start the offset of its first byte
     * @param end the offset after its last
     */
    public record Entry(
            int start,
            int end,
            String text,
            boolean isLabel,
            @Nullable Origin position,
            @Nullable Site site) {}

    /** What the entries' offsets index. It may end in constants that belong to no entry. */
    public final byte[] bytes;

    /** False if the back end encodes some operations differently when no label stands between them. */
    public final boolean isExact;

    public final List<Entry> entries = new ArrayList<>();

    private final Registers registers;

    /** An encoder tells only where labels are, so the code is encoded again with one before each operation. */
    public Listing(MachineCode machine, Backend backend) {
        registers = backend.registers();
        List<Instruction> code = machine.instructions;
        int firstMark = code.stream().mapToInt(each -> each.label).max().orElse(0) + 1;
        Backend.Encoder encoder = backend.newEncoder();
        for (int i = 0; i <= code.size(); i++) {
            Instruction mark = new Instruction(LowOp.LABEL);
            mark.label = firstMark + i;
            encoder.encode(mark);
            if (i < code.size()) {
                encoder.encode(code.get(i));
            }
        }
        bytes = encoder.finish();
        isExact = Arrays.equals(bytes, machine.bytes);
        for (int i = 0; i < code.size(); i++) {
            Instruction each = code.get(i);
            boolean isLabel = each.op == LowOp.LABEL || each.op == LowOp.LOOP_LABEL;
            int start = encoder.offsetOf(firstMark + i);
            int end = encoder.offsetOf(firstMark + i + 1);
            entries.add(new Entry(start, end, text(each), isLabel, each.position, each.site));
        }
    }

    /** The instructions whose code is in a function, those of inlined ones included. */
    public static List<Origin> positions(MachineCode machine) {
        List<Origin> positions = new ArrayList<>();
        for (Instruction instruction : machine.instructions) {
            if (instruction.position != null) {
                positions.add(instruction.position);
            }
        }
        return positions;
    }

    private String text(Instruction i) {
        String name = i.op.name().toLowerCase(Locale.ROOT) + (i.width == Long.BYTES ? "" : "." + i.width);
        return switch (i.op) {
            case LABEL -> "L" + i.label + ":";
            case LOOP_LABEL -> "L" + i.label + ": loop";
            case BRANCH -> "if " + test(i) + " goto L" + i.label;
            case SET -> register(i.d) + " = " + test(i);
            case MOVE -> register(i.d) + " = " + register(i.a);
            case CONSTANT -> register(i.d) + " = " + second(i);
            case LOAD -> register(i.d) + " = " + name + " " + address(i);
            case STORE -> name + " " + address(i) + ", " + second(i);
            case COMPARE_AND_SWAP -> name + " " + address(i) + ", " + register(i.d) + ", " + second(i);
            case INCREMENT, DECREMENT_JUMP_IF_ZERO, JUMP_INDIRECT, CALL_HELPER, SAVE_RETURN_ADDRESS, RETURN ->
                name + " " + address(i) + target(i);
            default ->
                (i.d == Instruction.NONE ? "" : register(i.d) + " = ")
                        + name
                        + (i.a == Instruction.NONE ? "" : " " + register(i.a))
                        + (i.b == Instruction.NONE && i.immediate == 0 ? "" : ", " + second(i))
                        + target(i);
        };
    }

    private static String target(Instruction i) {
        return i.label == Instruction.NONE ? "" : " L" + i.label;
    }

    private String test(Instruction i) {
        return register(i.a) + " " + i.condition.symbol() + " " + second(i);
    }

    private String second(Instruction i) {
        if (i.b != Instruction.NONE) {
            return register(i.b);
        }
        if (Registers.isFloat(i.op == LowOp.CONSTANT ? i.d : i.a)) {
            return Double.toString(Double.longBitsToDouble(i.immediate));
        }
        return i.immediate == (short) i.immediate ? Long.toString(i.immediate) : "0x" + Long.toHexString(i.immediate);
    }

    private String address(Instruction i) {
        if (i.a == registers.context() && i.index == Instruction.NONE) {
            for (Stub stub : Stub.values()) {
                if (NativeContext.stub(stub) == i.offset) {
                    return "[" + stub + "]";
                }
            }
            for (Shortcut shortcut : Shortcut.values()) {
                if (NativeContext.shortcut(shortcut) == i.offset) {
                    return "[" + shortcut + "]";
                }
            }
        }
        return "[" + register(i.a)
                + (i.index == Instruction.NONE ? "" : "+" + register(i.index) + "*" + i.width)
                + (i.offset == 0 ? "" : i.offset < 0 ? Integer.toString(i.offset) : "+" + i.offset)
                + "]";
    }

    private String register(int number) {
        if (number == registers.frame()) {
            return "frame";
        }
        if (number == registers.context()) {
            return "context";
        }
        return Registers.isFloat(number) ? "f" + (number - Registers.FIRST_FLOAT) : "r" + number;
    }
}
