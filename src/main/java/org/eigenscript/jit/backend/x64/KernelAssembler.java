package org.eigenscript.jit.backend.x64;

import static org.eigenscript.jit.backend.x64.X64Assembler.PLAIN;
import static org.eigenscript.jit.backend.x64.X64Assembler.PREFIX_66;
import static org.eigenscript.jit.backend.x64.X64Assembler.VECTOR;
import static org.eigenscript.jit.backend.x64.X64Assembler.WIDE;

/** The instructions that kernels are written in: AVX2, and enough on words to count and to step. The destination comes first. */
final class KernelAssembler {
    // On vectors of doubles.
    static final int LOAD = 0x0F10;
    static final int STORE = 0x0F11;
    static final int UNPACK_LOW = 0x0F14;
    static final int UNPACK_HIGH = 0x0F15;
    static final int SIGNS = 0x0F50;
    static final int ROOT = 0x0F51;
    static final int AND = 0x0F54;
    static final int OR = 0x0F56;
    static final int XOR = 0x0F57;
    static final int ADD = 0x0F58;
    static final int MULTIPLY = 0x0F59;
    static final int SUBTRACT = 0x0F5C;
    static final int DIVIDE = 0x0F5E;
    static final int COMPARE = 0x0FC2;
    static final int SPREAD = 0x0F3819;
    static final int LOAD_MASKED = 0x0F382D;
    static final int STORE_MASKED = 0x0F382F;
    static final int PICK_HALVES = 0x0F3A06;
    static final int BLEND = 0x0F3A4B;

    /** The immediates of {@link #COMPARE}. A NaN is not less, and so is "not at most". */
    static final int IS_LESS = 0x11;

    static final int IS_NOT_AT_MOST = 0x16;

    // On vectors of bytes.
    static final int BYTES_EQUAL = 0x0F74;
    static final int BYTE_SIGNS = 0x0FD7;
    static final int LOOK_UP = 0x0F3800;
    static final int SPREAD_BYTE = 0x0F3878;

    // On words, with the destination in the field that is named for a register.
    static final int WORD_ADD = 0x03;
    static final int WORD_SUBTRACT = 0x2B;
    static final int WORD_XOR = 0x33;
    static final int WORD_COMPARE = 0x3B;
    static final int WORD_TEST = 0x85;
    static final int WORD_MOVE = 0x8B;
    static final int LOWEST_BIT = 0x0FBC;

    // Condition codes.
    static final int ZERO = 4;
    static final int NOT_ZERO = 5;
    static final int LESS = 12;

    static final int GREATER = 15;

    static final int NO_INDEX = -1;

    final X64Assembler raw = new X64Assembler();
    private int labels;

    int newLabel() {
        return labels++;
    }

    /** A label at this place. */
    int here() {
        int label = newLabel();
        raw.place(label);
        return label;
    }

    /** Starts a function, and returns its offset. */
    int entry() {
        raw.align(16);
        return raw.size();
    }

    /** Returns to C, whose code may be slow while the upper halves of the vector registers are in use. */
    void finish() {
        raw.emit(0xC377F8C5L, 4);
    }

    void vector(int opcode, int d, int first, int second) {
        raw.direct(VECTOR | first << 4, opcode, d, second);
    }

    void vector(int opcode, int d, int first, int second, int immediate) {
        vector(opcode, d, first, second);
        raw.emit(immediate);
    }

    void unary(int opcode, int d, int source) {
        vector(opcode, d, 0, source);
    }

    /** @param first the first source or the mask; 0 for an instruction that has neither */
    void access(int opcode, int register, int first, int base, int index, int offset) {
        raw.memory(VECTOR | first << 4, opcode, register, base, index, 1, offset);
    }

    void access(int opcode, int register, int base, int offset) {
        access(opcode, register, 0, base, NO_INDEX, offset);
    }

    void spreadConstant(int d, long bits) {
        raw.literal(VECTOR, SPREAD, d, bits);
    }

    /** Sets the lowest word of a vector. It is an SSE instruction, so it must come before any of AVX. */
    void setLow(int d, int word) {
        raw.direct(PREFIX_66 | WIDE, 0x0F6E, d, word);
    }

    /** Likewise, the second word. */
    void setSecond(int d, int word) {
        raw.direct(PREFIX_66 | WIDE, 0x0F3A22, d, word);
        raw.emit(1);
    }

    /** Shifts each 16 bits. */
    void shiftPairsRight(int d, int source, int bits) {
        vector(0x0F71, 2, d, source, bits);
    }

    void word(int opcode, int d, int source) {
        raw.direct(WIDE, opcode, d, source);
    }

    void address(int d, int base, int index, int scale, int offset) {
        raw.memory(WIDE, 0x8D, d, base, index, scale, offset);
    }

    private void withImmediate(int extension, int d, int immediate) {
        raw.direct(WIDE, 0x81, extension, d);
        raw.emit(immediate, Integer.BYTES);
    }

    void add(int d, int immediate) {
        withImmediate(0, d, immediate);
    }

    void and(int d, int immediate) {
        withImmediate(4, d, immediate);
    }

    void compare(int d, int immediate) {
        withImmediate(7, d, immediate);
    }

    void shiftLeft(int d, int bits) {
        raw.direct(WIDE, 0xC1, 4, d);
        raw.emit(bits);
    }

    void shiftRight(int d, int bits) {
        raw.direct(WIDE, 0xC1, 5, d);
        raw.emit(bits);
    }

    /** Moves the upper half of a word to a register of its own. */
    void split(int both, int upper) {
        word(WORD_MOVE, upper, both);
        shiftRight(upper, Integer.SIZE);
        raw.direct(PLAIN, WORD_MOVE, both, both);
    }

    void constant(int d, int value) {
        raw.withRegister(PLAIN, 0xB8, d);
        raw.emit(value, Integer.BYTES);
    }

    void push(int register) {
        raw.withRegister(PLAIN, 0x50, register);
    }

    void pop(int register) {
        raw.withRegister(PLAIN, 0x58, register);
    }

    void jump(int condition, int label) {
        raw.jump(condition, label);
    }

    void place(int label) {
        raw.place(label);
    }
}
