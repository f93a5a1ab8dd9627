package org.eigenscript.bytecode;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Shapes;
import org.eigenscript.heap.Space;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Kind;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;

/**
 * Bytecode as text. It knows no opcode: the operand letters of {@link Op} say how each one reads. A line holds the
 * source line where that changes, the pc, the opcode and the operands. {@code r2!} is a register that the instruction
 * consumes, {@code #0} a feedback site, and {@code -> 12} a jump.
 */
public final class Disassembler {
    private static final int OPCODE_WIDTH = 17;
    private static final int NUMBER_WIDTH = 6;
    private static final int LONGEST_STRING = 40;

    private final Space space;
    private final StringBuilder out = new StringBuilder();

    private Disassembler(Space space) {
        this.space = space;
    }

    /** A chunk and then the functions inside it, as a byte string. */
    public static String text(Space space, Chunk chunk) {
        Disassembler disassembler = new Disassembler(space);
        disassembler.add(chunk);
        return disassembler.out.toString();
    }

    /** A value as it reads in an operand. */
    public static String constant(Space space, long value) {
        return new Disassembler(space).constant(value);
    }

    private void add(Chunk chunk) {
        out.append(chunk.signature.name())
                .append(": ")
                .append(count(chunk.arity, "parameter"))
                .append(", ")
                .append(count(chunk.registers, "register"))
                .append('\n');
        Set<Handler> handlers = new LinkedHashSet<>();
        int line = 0;
        for (int pc = 0; pc < chunk.code.length; pc += Op.at(chunk.code, pc).length(chunk.code, pc)) {
            addColumn(chunk.line(pc) == line ? "" : Integer.toString(chunk.line(pc)));
            line = chunk.line(pc);
            addColumn(Integer.toString(pc));
            addInstruction(chunk, pc);
            Handler handler = chunk.handler(pc);
            if (handler != null) {
                handlers.add(handler);
            }
        }
        for (Handler handler : handlers) {
            out.append("  try ")
                    .append(handler.start())
                    .append("..")
                    .append(handler.end())
                    .append(" -> ")
                    .append(handler.target())
                    .append('\n');
        }
        for (long constant : chunk.constants) {
            if (Value.is(constant, Kind.CHUNK)) {
                out.append('\n');
                add(Chunk.of(space, constant));
            }
        }
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private void addColumn(String text) {
        out.repeat(' ', Math.max(1, NUMBER_WIDTH - text.length())).append(text);
    }

    private void addInstruction(Chunk chunk, int pc) {
        Op op = Op.at(chunk.code, pc);
        int countAt = op.find('*');
        List<String> operands = new ArrayList<>();
        List<String> variadic = new ArrayList<>();
        for (int i = 1; i < op.length(chunk.code, pc); i++) {
            if (i != countAt) {
                (op.isVariadic() && i > countAt ? variadic : operands)
                        .add(operand(chunk, op.letter(i), chunk.code[pc + i]));
            }
        }
        if (op.isVariadic()) {
            operands.add(variadic.toString());
        }
        out.append("  ")
                .append(op.name())
                .repeat(' ', Math.max(1, OPCODE_WIDTH - op.name().length()))
                .append(String.join(", ", operands))
                .append('\n');
    }

    private String operand(Chunk chunk, char letter, int operand) {
        return switch (letter) {
            case 'I' -> Integer.toString(operand);
            case 'S' -> "#" + operand;
            case 'J' -> "-> " + operand;
            default ->
                Operand.isConstant(operand)
                        ? constant(chunk.constants[Operand.constantIndex(operand)])
                        : "r" + Operand.registerIndex(operand) + (Operand.isConsumed(operand) ? "!" : "");
        };
    }

    private String constant(long value) {
        if (Value.isNumber(value)) {
            return Value.text(value);
        }
        if (!Value.isHeap(value)) {
            return Value.isBuiltin(value)
                    ? "<builtin " + Value.builtinId(value) + ">"
                    : value == Value.NULL ? "null" : "<unbound>";
        }
        Kind kind = Value.kind(value);
        return switch (kind) {
            case STRING -> quoted(Strings.text(value));
            case CELL -> Strings.text(Cells.name(value));
            case CHUNK -> "<code " + Chunk.of(space, value).signature.name() + ">";
            case SHAPE -> keys(value);
            default -> "<" + kind.label() + ">";
        };
    }

    private String keys(long shape) {
        List<String> keys = new ArrayList<>();
        for (int position = 0; position < Shapes.count(shape); position++) {
            keys.add(constant(Shapes.keyAt(shape, position)));
        }
        return "{" + String.join(", ", keys) + "}";
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        int at = 0;
        // The cut waits for the end of a UTF-8 character.
        for (; at < text.length() && (at < LONGEST_STRING || (text.charAt(at) & 0xC0) == 0x80); at++) {
            char c = text.charAt(at);
            int escape = "\n\r\t\"\\".indexOf(c);
            if (escape >= 0) {
                quoted.append('\\').append("nrt\"\\".charAt(escape));
            } else {
                quoted.append(c < ' ' ? '?' : c);
            }
        }
        return quoted.append(at < text.length() ? "\"..." : "\"").toString();
    }
}
