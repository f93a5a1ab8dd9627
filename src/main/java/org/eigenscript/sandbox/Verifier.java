package org.eigenscript.sandbox;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.heap.values.Value;

/** Decodes one chunk's code, and refuses it unless its operands, its jumps and its use of the stack are sound. */
final class Verifier {
    private static final int MAX_HEIGHT = 1 << 16;
    private static final int NOT_A_START = -1;

    private final String chunkName;
    private final long[] bytes;
    private final long[] constants;
    private final int functions;
    private final WorkLimit size;
    private final List<Instruction> code = new ArrayList<>();
    private final Map<Integer, String> names = new HashMap<>();
    private final Deque<Integer> unvisited = new ArrayDeque<>();
    private int offset;

    /** The offset of the instruction that is being checked. */
    private int start;

    private Verifier(String chunkName, long[] bytes, long[] constants, int functions, WorkLimit size) {
        this.chunkName = chunkName;
        this.bytes = bytes;
        this.constants = constants;
        this.functions = functions;
        this.size = size;
    }

    /** The bytes are script values. */
    static List<Instruction> verify(String chunkName, long[] bytes, long[] constants, int functions, WorkLimit size) {
        Verifier verifier = new Verifier(chunkName, bytes, constants, functions, size);
        verifier.decode();
        verifier.findHeights();
        return verifier.code;
    }

    private InvalidChunk refusal(String reason) {
        return new InvalidChunk(reason + " at byte " + start + " of " + chunkName);
    }

    private void require(boolean condition, String reason) {
        if (!condition) {
            throw refusal(reason);
        }
    }

    private int read(int width) {
        require(offset + width <= bytes.length, "the code ends inside an instruction");
        int value = 0;
        for (int i = 0; i < width; i++) {
            long item = bytes[offset++];
            value |= ((int) Value.number(item) & 0xFF) << (i * Byte.SIZE);
        }
        return value;
    }

    private void decode() {
        int[] indexAt = new int[bytes.length];
        Arrays.fill(indexAt, NOT_A_START);
        int line = 0;
        while (offset < bytes.length) {
            start = offset;
            indexAt[offset] = code.size();
            Instruction instruction = instruction();
            line = instruction.op == StackOp.LINE ? Math.max(0, instruction.number) : line;
            instruction.line = line;
            code.add(instruction);
        }
        require(!code.isEmpty() && !code.getLast().op.fallsThrough(), "the code can run off its end");
        for (Instruction instruction : code) {
            if (instruction.op.jumps()) {
                int target = instruction.target;
                start = instruction.offset;
                require(
                        target >= 0 && target < bytes.length && indexAt[target] != NOT_A_START,
                        "a jump lands on no instruction");
                instruction.target = indexAt[target];
            }
        }
    }

    /** Its target is still an offset in bytes. */
    private Instruction instruction() {
        StackOp op = StackOp.of(read(1));
        if (op == null) {
            throw refusal("unknown opcode");
        }
        Instruction instruction = new Instruction(op, start);
        for (int i = 0; i < op.operands.length(); i++) {
            char letter = op.operands.charAt(i);
            int operand = read(StackOp.width(letter));
            switch (letter) {
                case 'N' -> instruction.name = names.computeIfAbsent(operand, this::name);
                case 'L' -> instruction.slot = operand;
                case 'J' -> instruction.target = offset + operand;
                case 'B' -> instruction.target = offset - operand;
                default -> instruction.number = operand;
            }
        }
        require(!op.has('K') || instruction.number < constants.length, "no such constant");
        require(!op.has('F') || instruction.number < functions, "no such function");
        return instruction;
    }

    private String name(int index) {
        require(index < constants.length && Value.isString(constants[index]), "a name is not a string");
        return Descriptor.text(constants[index], "", size);
    }

    private void findHeights() {
        reach(0, 0);
        while (!unvisited.isEmpty()) {
            int index = unvisited.pop();
            Instruction instruction = code.get(index);
            StackOp op = instruction.op;
            start = instruction.offset;
            require(instruction.base() >= 0, "the stack underflows");
            if (op.fallsThrough()) {
                reach(index + 1, instruction.base() + op.leaves(instruction.number));
            }
            if (op.jumps()) {
                reach(instruction.target, instruction.base() + op.leavesAtTarget());
            }
        }
    }

    private void reach(int index, int height) {
        Instruction instruction = code.get(index);
        start = instruction.offset;
        require(height <= MAX_HEIGHT, "the stack overflows");
        if (instruction.height == Instruction.UNREACHED) {
            instruction.height = height;
            unvisited.push(index);
        }
        require(instruction.height == height, "two paths meet with different heights of stack");
    }
}
