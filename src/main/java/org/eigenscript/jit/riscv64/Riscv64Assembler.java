package org.eigenscript.jit.riscv64;

import static org.eigenscript.jit.lir.WordCode.fitsSigned;
import static org.eigenscript.jit.riscv64.Riscv64Backend.ADDRESS;
import static org.eigenscript.jit.riscv64.Riscv64Backend.VALUE;
import static org.eigenscript.jit.riscv64.Riscv64Backend.ZERO;

import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.WordCode;

/** The formats of RISC-V instructions, and the sequences for constants, addresses and jumps that fit in none. */
final class Riscv64Assembler {
    static final int ADD = 0x33;
    static final int ADDI = 0x13;
    static final int NOP = ADDI;
    static final int ADDIW = 0x1B;
    static final int SLLI = 0x1013;
    static final int LD = 0x3003;
    static final int FLD = 0x3007;
    static final int JALR = 0x67;
    static final int FMV_FROM_GENERAL = 0xF2000053;

    /** Turns a branch into the one for the opposite condition. */
    static final int OPPOSITE = 1 << 12;

    static final int IMMEDIATE_BITS = 12;

    private static final int LUI = 0x37;
    private static final int AUIPC = 0x17;
    private static final int JAL = 0x6F;
    private static final int BRANCH_BITS = 13;
    private static final int JUMP_BITS = 21;

    private final WordCode code;

    Riscv64Assembler(WordCode code) {
        this.code = code;
    }

    private static int word(int opcode, int d, int first, int second) {
        return opcode | (second & 31) << 20 | (first & 31) << 15 | (d & 31) << 7;
    }

    private static int immediateWord(int opcode, int d, int source, int immediate) {
        return word(opcode, d, source, 0) | immediate << 20;
    }

    /** Takes the part of a value that is left when its low twelve bits are taken, with their sign. */
    private static int upperWord(int opcode, int d, int value) {
        return word(opcode, d, 0, 0) | (value - low(value));
    }

    private static int low(int value) {
        return value << 20 >> 20;
    }

    void emit(int opcode, int d, int first, int second) {
        code.emit(word(opcode, d, first, second));
    }

    void immediate(int opcode, int d, int source, int immediate) {
        code.emit(immediateWord(opcode, d, source, immediate));
    }

    void store(int opcode, int source, int base, int offset) {
        code.emit(word(opcode, offset, base, source) | offset >> 5 << 25);
    }

    /** Two instructions at most. A float takes its address in {@link Riscv64Backend#VALUE}. */
    void constant(int d, long bits) {
        int zeros = Long.numberOfTrailingZeros(bits);
        if (Registers.isFloat(d)) {
            if (bits == 0) {
                emit(FMV_FROM_GENERAL, d, ZERO, 0);
            } else {
                literal(FLD, d, VALUE, bits);
            }
        } else if (fitsSigned(bits, IMMEDIATE_BITS)) {
            immediate(ADDI, d, ZERO, (int) bits);
        } else if (bits == (int) bits) {
            code.emit(upperWord(LUI, d, (int) bits));
            if (low((int) bits) != 0) {
                immediate(ADDIW, d, d, (int) bits);
            }
        } else if (fitsSigned(bits >> zeros, IMMEDIATE_BITS)) {
            immediate(ADDI, d, ZERO, (int) (bits >> zeros));
            immediate(SLLI, d, d, zeros);
        } else {
            literal(LD, d, d, bits);
        }
    }

    private void literal(int load, int d, int base, long bits) {
        code.referToLiteral(
                bits, distance -> new int[] {upperWord(AUIPC, base, distance), immediateWord(load, d, base, distance)});
    }

    record Address(int base, int offset) {}

    /**
     * Puts what a load or a store cannot hold of an instruction's address in {@link Riscv64Backend#ADDRESS}. It may use
     * {@link Riscv64Backend#VALUE} on the way.
     */
    Address address(Instruction i) {
        int base = i.a;
        if (i.index != Instruction.NONE) {
            if (i.width > 1) {
                immediate(SLLI, ADDRESS, i.index, Integer.numberOfTrailingZeros(i.width));
            }
            emit(ADD, ADDRESS, base, i.width > 1 ? ADDRESS : i.index);
            base = ADDRESS;
        }
        if (i.offset != low(i.offset)) {
            constant(VALUE, (long) i.offset - low(i.offset));
            emit(ADD, ADDRESS, base, VALUE);
            base = ADDRESS;
        }
        return new Address(base, low(i.offset));
    }

    static int branchWord(int opcode, int first, int second, int distance) {
        int scattered = (distance >> 12 & 1) << 31
                | (distance >> 5 & 0x3F) << 25
                | (distance >> 1 & 0xF) << 8
                | (distance >> 11 & 1) << 7;
        return word(opcode, 0, first, second) | scattered;
    }

    private static int[] jumpWords(int distance) {
        if (!fitsSigned(distance, JUMP_BITS)) {
            return new int[] {upperWord(AUIPC, ADDRESS, distance), immediateWord(JALR, ZERO, ADDRESS, distance)};
        }
        int scattered = (distance >> 20 & 1) << 31
                | (distance >> 1 & 0x3FF) << 21
                | (distance >> 11 & 1) << 20
                | (distance & 0xFF000);
        return new int[] {JAL | scattered};
    }

    void jump(int label) {
        code.referToLabel(label, Riscv64Assembler::jumpWords);
    }

    void branch(int opcode, int first, int second, int label) {
        code.referToLabel(label, distance -> {
            if (fitsSigned(distance, BRANCH_BITS)) {
                return new int[] {branchWord(opcode, first, second, distance)};
            }
            int[] jump = jumpWords(distance - Integer.BYTES);
            int[] words = new int[1 + jump.length];
            words[0] = branchWord(opcode ^ OPPOSITE, first, second, words.length * Integer.BYTES);
            System.arraycopy(jump, 0, words, 1, jump.length);
            return words;
        });
    }
}
