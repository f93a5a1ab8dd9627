package org.eigenscript.jit.arm64;

import static org.eigenscript.jit.arm64.Arm64Backend.ADDRESS;
import static org.eigenscript.jit.arm64.Arm64Backend.VALUE;
import static org.eigenscript.jit.arm64.Arm64Backend.ZERO;
import static org.eigenscript.jit.lir.WordCode.fitsSigned;

import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.WordCode;

/** The forms of AArch64 instructions, and the sequences for constants, addresses and jumps that fit in none. */
final class Arm64Assembler {
    static final int ADD = 0x8B000000;
    static final int SUB = 0xCB000000;
    static final int ORR = 0xAA000000;

    /** Added to {@link #ADD} or {@link #SUB}. */
    static final int SETS_FLAGS = 1 << 29;

    static final int FMOV_FROM_GENERAL = 0x9E670000;

    static final int B_CONDITION = 0x54000000;
    static final int CBZ = 0xB4000000;
    static final int CBNZ = 0xB5000000;
    static final int NOP = 0xD503201F;

    private static final int B = 0x14000000;
    private static final int MOVN = 0x92800000;
    private static final int MOVZ = 0xD2800000;
    private static final int MOVK = 0xF2800000;
    private static final int LDR_LITERAL = 0x58000000;
    private static final int LDR_FLOAT_LITERAL = 0x5C000000;

    /** A conditional jump and a literal reach this many bits of bytes, and a plain jump the next. */
    private static final int NEAR_BITS = 21;

    private static final int FAR_BITS = 28;

    private final WordCode code;

    Arm64Assembler(WordCode code) {
        this.code = code;
    }

    private static int word(int opcode, int d, int n, int m) {
        return opcode | (m & 31) << 16 | (n & 31) << 5 | (d & 31);
    }

    void emit(int opcode, int d, int n, int m) {
        code.emit(word(opcode, d, n, m));
    }

    void emit(int opcode, int d, int n) {
        emit(opcode, d, n, 0);
    }

    /** Emits {@link #ADD} or {@link #SUB} of an immediate, if one instruction can hold it. */
    boolean addImmediate(int opcode, int d, int n, long immediate) {
        long magnitude = Math.abs(immediate);
        boolean shifted = magnitude >= 1 << 12;
        if ((magnitude & ~(shifted ? 0xFFF000L : 0xFFFL)) != 0) {
            return false;
        }
        int operation = ((immediate < 0 ? opcode ^ ADD ^ SUB : opcode) & 0xE0000000) | 0x11000000;
        emit(operation | (int) (shifted ? 1 << 22 | magnitude >> 2 : magnitude << 10), d, n);
        return true;
    }

    /** Emits a logical operation with an immediate, if that is a rotated run of ones, repeated to fill the word. */
    boolean logicalImmediate(int opcode, int d, int n, long bits) {
        if (bits == 0 || bits == -1) {
            return false;
        }
        int period = Long.SIZE;
        while (period > 2 && Long.rotateRight(bits, period / 2) == bits) {
            period /= 2;
        }
        long starts = bits & ~Long.rotateLeft(bits, 1);
        if (Long.bitCount(starts) != Long.SIZE / period) {
            return false;
        }
        int ones = Long.bitCount(bits) * period / Long.SIZE;
        int rotation = -Long.numberOfTrailingZeros(starts) & (period - 1);
        int size = period == Long.SIZE ? 1 << 22 : (-2 * period & 63) << 10;
        emit((opcode & 0xE0000000) | 0x12000000 | size | rotation << 16 | (ones - 1) << 10, d, n);
        return true;
    }

    private static int moveWide(int opcode, int d, long bits, int half) {
        return opcode | half << 21 | (int) (bits >>> (16 * half) & 0xFFFF) << 5 | d;
    }

    private boolean moveOneHalf(int opcode, int d, long bits) {
        int half = Long.numberOfTrailingZeros(bits) / 16 % 4;
        if (bits >>> (16 * half) >>> 16 != 0) {
            return false;
        }
        code.emit(moveWide(opcode, d, bits, half));
        return true;
    }

    /** One instruction, unless the pool is out of reach. A float may then pass through {@link Arm64Backend#VALUE}. */
    void constant(int d, long bits) {
        boolean isFloat = Registers.isFloat(d);
        if (isFloat && bits == 0) {
            emit(FMOV_FROM_GENERAL, d, ZERO);
        } else if (isFloat
                || !(moveOneHalf(MOVZ, d, bits)
                        || moveOneHalf(MOVN, d, ~bits)
                        || logicalImmediate(ORR, d, ZERO, bits))) {
            code.referToLiteral(bits, distance -> literal(d, bits, distance));
        }
    }

    private static int[] literal(int d, long bits, int distance) {
        boolean isFloat = Registers.isFloat(d);
        if (fitsSigned(distance, NEAR_BITS)) {
            return new int[] {near(isFloat ? LDR_FLOAT_LITERAL : LDR_LITERAL, distance) | (d & 31)};
        }
        int[] words = new int[isFloat ? 5 : 4];
        for (int half = 0; half < 4; half++) {
            words[half] = moveWide(half == 0 ? MOVZ : MOVK, isFloat ? VALUE : d, bits, half);
        }
        if (isFloat) {
            words[4] = word(FMOV_FROM_GENERAL, d, VALUE, 0);
        }
        return words;
    }

    /** An address as one instruction can take it: with an index or with an offset. */
    record Address(int base, int index, int offset, int scale) {}

    /** Puts what a load or a store cannot hold of an instruction's address in {@link Arm64Backend#ADDRESS}. */
    Address address(Instruction i) {
        int scale = Integer.numberOfTrailingZeros(i.width);
        if (i.offset == 0) {
            return new Address(i.a, i.index, 0, scale);
        }
        if (!isScaled(i.offset, scale) && !fitsSigned(i.offset, 9)) {
            add(ADDRESS, i.a, i.offset);
            return new Address(ADDRESS, i.index, 0, scale);
        }
        if (i.index == Instruction.NONE) {
            return new Address(i.a, Instruction.NONE, i.offset, scale);
        }
        emit(ADD | scale << 10, ADDRESS, i.a, i.index);
        return new Address(ADDRESS, Instruction.NONE, i.offset, scale);
    }

    /** The whole of an instruction's address, in a register. */
    int addressInRegister(Instruction i) {
        int base = i.a;
        if (i.offset != 0) {
            add(ADDRESS, base, i.offset);
            base = ADDRESS;
        }
        if (i.index != Instruction.NONE) {
            emit(ADD | Integer.numberOfTrailingZeros(i.width) << 10, ADDRESS, base, i.index);
            base = ADDRESS;
        }
        return base;
    }

    private void add(int temporary, int base, int offset) {
        if (!addImmediate(ADD, temporary, base, offset)) {
            constant(temporary, offset);
            emit(ADD, temporary, base, temporary);
        }
    }

    private static boolean isScaled(int offset, int scale) {
        return (offset & ~(0xFFF << scale)) == 0;
    }

    /** A load or a store, given as its unscaled form on a byte. */
    void access(int opcode, int register, Address address) {
        int sized = opcode | address.scale() << 30 | (Registers.isFloat(register) ? 1 << 26 : 0);
        if (address.index() != Instruction.NONE) {
            emit(sized | 0x00206800 | (address.scale() > 0 ? 1 << 12 : 0), register, address.base(), address.index());
        } else if (isScaled(address.offset(), address.scale())) {
            emit(sized | 1 << 24 | address.offset() >> address.scale() << 10, register, address.base());
        } else {
            emit(sized | (address.offset() & 0x1FF) << 12, register, address.base());
        }
    }

    static int near(int opcode, int distance) {
        return opcode | (distance >> 2 & 0x7FFFF) << 5;
    }

    private static int far(int distance) {
        if (!fitsSigned(distance, FAR_BITS)) {
            throw new IllegalStateException("a jump of " + distance + " bytes");
        }
        return B | (distance >> 2 & 0x3FFFFFF);
    }

    void jump(int label) {
        code.referToLabel(label, distance -> new int[] {far(distance)});
    }

    /** A {@link #B_CONDITION} with its condition, or a {@link #CBZ} or {@link #CBNZ} with its register. */
    void branch(int instruction, int label) {
        int opposite = instruction ^ (instruction >>> 24 == B_CONDITION >>> 24 ? 1 : CBZ ^ CBNZ);
        code.referToLabel(
                label,
                distance -> fitsSigned(distance, NEAR_BITS)
                        ? new int[] {near(instruction, distance)}
                        : new int[] {near(opposite, 2 * Integer.BYTES), far(distance - Integer.BYTES)});
    }
}
