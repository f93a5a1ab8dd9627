package org.eigenscript.jit.backend.x64;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eigenscript.heap.memory.LongList;

/** The byte-level forms of x86-64 instructions: prefixes, ModRM, labels and a pool of literals. */
final class X64Assembler {
    /** How an opcode is prefixed. The opcode itself may have up to three bytes. */
    static final int PLAIN = 0;

    static final int WIDE = 1;

    /** A byte register, which needs a REX prefix to name anything past BL. */
    static final int BYTE = 2;

    /** On 256 bits, with a VEX prefix that stands for 0x66. Bits 4 to 7 of the form name the first source, if there is one. */
    static final int VECTOR = 4;

    static final int PREFIX_66 = 0x66 << 8;
    static final int PREFIX_F2 = 0xF2 << 8;
    static final int LOCK = 0xF0 << 8;

    static final int ALWAYS = -1;

    private static final int UNPLACED = -1;
    private static final int[][] NOPS = {
        {},
        {0x90},
        {0x66, 0x90},
        {0x0F, 0x1F, 0},
        {0x0F, 0x1F, 0x40, 0},
        {0x0F, 0x1F, 0x44, 0, 0},
        {0x66, 0x0F, 0x1F, 0x44, 0, 0},
        {0x0F, 0x1F, 0x80, 0, 0, 0, 0},
        {0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0}
    };

    private byte[] bytes = new byte[1024];
    private int size;
    private int[] labels = new int[0];

    /** Each is the place of a 32-bit displacement, then the label or the literal that it must reach. */
    private final LongList jumps = new LongList();

    private final LongList literalUses = new LongList();
    private final Map<Long, Integer> literals = new LinkedHashMap<>();

    void emit(int value) {
        if (size == bytes.length) {
            bytes = Arrays.copyOf(bytes, size * 2);
        }
        bytes[size++] = (byte) value;
    }

    void emit(long value, int count) {
        for (int i = 0; i < count; i++) {
            emit((int) (value >> (Byte.SIZE * i)));
        }
    }

    private static int number(int register) {
        return register & 15;
    }

    private void vectorOpcode(int form, int opcode, int reg, int index, int base) {
        int map = opcode >> 8 == 0x0F ? 1 : opcode >> 8 == 0x0F38 ? 2 : 3;
        emit(0xC4);
        emit(~(number(reg) >> 3 << 2 | number(index) >> 3 << 1 | number(base) >> 3) << 5 | map);
        emit(number(~form >> 4) << 3 | 0b101);
        emit(opcode);
    }

    private void opcode(int form, int opcode, int reg, int index, int base) {
        if ((form & VECTOR) != 0) {
            vectorOpcode(form, opcode, reg, index, base);
            return;
        }
        if (form >> 8 != 0) {
            emit(form >> 8);
        }
        int rex = (form & WIDE) << 3 | number(reg) >> 3 << 2 | number(index) >> 3 << 1 | number(base) >> 3;
        if (rex != 0 || (form & BYTE) != 0) {
            emit(0x40 | rex);
        }
        for (int shift = 16; shift > 0; shift -= Byte.SIZE) {
            if (opcode >> shift != 0) {
                emit(opcode >> shift);
            }
        }
        emit(opcode);
    }

    /** An opcode whose low bits name the register. */
    void withRegister(int form, int opcode, int register) {
        opcode(form, opcode | (register & 7), 0, 0, register);
    }

    /** An opcode on two registers; {@code reg} may be an opcode extension. */
    void direct(int form, int opcode, int reg, int rm) {
        opcode(form, opcode, reg, 0, rm);
        emit(0xC0 | (reg & 7) << 3 | (rm & 7));
    }

    /** An opcode on a register and memory; a negative index means none. */
    void memory(int form, int opcode, int reg, int base, int index, int scale, int offset) {
        opcode(form, opcode, reg, Math.max(index, 0), base);
        int mode = offset == 0 && (base & 7) != X64Backend.RBP ? 0 : offset == (byte) offset ? 1 : 2;
        if (index >= 0 || (base & 7) == X64Backend.RSP) {
            emit(mode << 6 | (reg & 7) << 3 | X64Backend.RSP);
            emit((index >= 0 ? Integer.numberOfTrailingZeros(scale) << 6 | (index & 7) << 3 : X64Backend.RSP << 3)
                    | (base & 7));
        } else {
            emit(mode << 6 | (reg & 7) << 3 | (base & 7));
        }
        emit(offset, mode == 2 ? Integer.BYTES : mode);
    }

    /** An opcode on a register and eight constant bytes. No immediate may follow. */
    void literal(int form, int opcode, int reg, long bits) {
        opcode(form, opcode, reg, 0, 0);
        emit((reg & 7) << 3 | X64Backend.RBP);
        literals.putIfAbsent(bits, literals.size());
        literalUses.add(size);
        literalUses.add(literals.get(bits));
        emit(0, Integer.BYTES);
    }

    int size() {
        return size;
    }

    void align(int boundary) {
        while (size % boundary != 0) {
            for (int value : NOPS[Math.min(NOPS.length - 1, boundary - size % boundary)]) {
                emit(value);
            }
        }
    }

    void place(int label) {
        if (label >= labels.length) {
            int known = labels.length;
            labels = Arrays.copyOf(labels, 2 * label + 16);
            Arrays.fill(labels, known, labels.length, UNPLACED);
        }
        labels[label] = size;
    }

    int offsetOf(int label) {
        return label < labels.length ? labels[label] : UNPLACED;
    }

    /** A jump on a condition code, or {@link #ALWAYS}. */
    void jump(int condition, int label) {
        int back = offsetOf(label) - (size + 2);
        if (offsetOf(label) != UNPLACED && back == (byte) back) {
            emit(condition == ALWAYS ? 0xEB : 0x70 | condition);
            emit(back);
            return;
        }
        opcode(PLAIN, condition == ALWAYS ? 0xE9 : 0x0F80 | condition, 0, 0, 0);
        jumps.add(size);
        jumps.add(label);
        emit(0, Integer.BYTES);
    }

    byte[] finish() {
        if (!literals.isEmpty()) {
            align(Long.BYTES);
        }
        int pool = size;
        for (long bits : literals.keySet()) {
            emit(bits, Long.BYTES);
        }
        for (int i = 0; i < jumps.size(); i += 2) {
            int target = offsetOf((int) jumps.get(i + 1));
            if (target == UNPLACED) {
                throw new IllegalStateException("a jump to label " + jumps.get(i + 1) + ", which was never placed");
            }
            patch((int) jumps.get(i), target);
        }
        for (int i = 0; i < literalUses.size(); i += 2) {
            patch((int) literalUses.get(i), pool + (int) literalUses.get(i + 1) * Long.BYTES);
        }
        return Arrays.copyOf(bytes, size);
    }

    private void patch(int place, int target) {
        int displacement = target - (place + Integer.BYTES);
        for (int i = 0; i < Integer.BYTES; i++) {
            bytes[place + i] = (byte) (displacement >> (Byte.SIZE * i));
        }
    }
}
