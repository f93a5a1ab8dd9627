package org.eigenscript.jit.backend.x64;

import static org.eigenscript.jit.backend.x64.KernelAssembler.AND;
import static org.eigenscript.jit.backend.x64.KernelAssembler.BLEND;
import static org.eigenscript.jit.backend.x64.KernelAssembler.BYTES_EQUAL;
import static org.eigenscript.jit.backend.x64.KernelAssembler.BYTE_SIGNS;
import static org.eigenscript.jit.backend.x64.KernelAssembler.COMPARE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.IS_LESS;
import static org.eigenscript.jit.backend.x64.KernelAssembler.IS_NOT_AT_MOST;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LESS;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LOAD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LOOK_UP;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LOWEST_BIT;
import static org.eigenscript.jit.backend.x64.KernelAssembler.NOT_ZERO;
import static org.eigenscript.jit.backend.x64.KernelAssembler.NO_INDEX;
import static org.eigenscript.jit.backend.x64.KernelAssembler.OR;
import static org.eigenscript.jit.backend.x64.KernelAssembler.PICK_HALVES;
import static org.eigenscript.jit.backend.x64.KernelAssembler.ROOT;
import static org.eigenscript.jit.backend.x64.KernelAssembler.SIGNS;
import static org.eigenscript.jit.backend.x64.KernelAssembler.SPREAD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.SPREAD_BYTE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.STORE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_ADD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_COMPARE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_MOVE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_TEST;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_XOR;
import static org.eigenscript.jit.backend.x64.KernelAssembler.XOR;
import static org.eigenscript.jit.backend.x64.KernelAssembler.ZERO;
import static org.eigenscript.jit.backend.x64.X64Backend.R11;
import static org.eigenscript.jit.backend.x64.X64Backend.RAX;
import static org.eigenscript.jit.backend.x64.X64Backend.RBX;
import static org.eigenscript.jit.backend.x64.X64Backend.RCX;
import static org.eigenscript.jit.backend.x64.X64Backend.RDI;
import static org.eigenscript.jit.backend.x64.X64Backend.RDX;
import static org.eigenscript.jit.backend.x64.X64Backend.RSI;
import static org.eigenscript.jit.backend.x64.X64Backend.RSP;

import org.eigenscript.heap.memory.Kernels;
import org.eigenscript.heap.values.Value;

/**
 * Writes the {@link Kernels} that walk along numbers or bytes. Each is a C function, whose arguments come in rdi, rsi, rdx, rcx, r8
 * and r9, and each method here returns its offset.
 */
final class RunKernels {
    private static final int R8 = 8;
    private static final int R9 = 9;
    private static final int R10 = 10;
    private static final int VECTOR_BYTES = 32;
    private static final int LANES = VECTOR_BYTES / Double.BYTES;

    // Vector registers.
    private static final int X = 0;
    private static final int Y = 1;
    private static final int SPARE = 2;
    private static final int FACTOR = 3;
    private static final int ZEROS = 4;
    private static final int MAGNITUDE = 5;
    private static final int CEILING = 6;

    private final KernelAssembler asm;

    RunKernels(KernelAssembler asm) {
        this.asm = asm;
    }

    /** Gives 0 unless the processor has AVX2 and the system saves its registers. It runs on any x86-64. */
    int probe() {
        int entry = asm.entry();
        int no = asm.newLabel();
        asm.push(RBX);
        asm.word(WORD_XOR, RDI, RDI);
        identify(1);
        requireBits(RCX, 3 << 27, no);
        asm.constant(RCX, 0);
        asm.raw.emit(0xD0010F, 3); // xgetbv
        requireBits(RAX, 0b110, no);
        identify(7);
        requireBits(RBX, 1 << 5, no);
        asm.constant(RDI, 1);
        asm.place(no);
        asm.word(WORD_MOVE, RAX, RDI);
        asm.pop(RBX);
        asm.raw.emit(0xC3); // ret
        return entry;
    }

    private void identify(int leaf) {
        asm.constant(RAX, leaf);
        asm.constant(RCX, 0);
        asm.raw.emit(0xA20F, 2); // cpuid
    }

    private void requireBits(int register, int bits, int otherwise) {
        asm.and(register, bits);
        asm.compare(register, bits);
        asm.jump(NOT_ZERO, otherwise);
    }

    /** Takes x, y, to, count, fixed and factor. */
    int map(Kernels.Formula formula) {
        int entry = asm.entry();
        int done = asm.newLabel();
        asm.setLow(X, RDI);
        asm.setLow(Y, RSI);
        asm.setLow(FACTOR, R9);
        asm.unary(SPREAD, FACTOR, FACTOR);
        asm.vector(XOR, ZEROS, ZEROS, ZEROS);
        operand(X, RDI, R9, Kernels.FIXED_X);
        operand(Y, RSI, R10, Kernels.FIXED_Y);
        int loop = startNumbers(RCX, LANES, done);
        asm.access(LOAD, X, RDI, 0);
        asm.access(LOAD, Y, RSI, 0);
        compute(formula);
        markOthers(SPARE, X);
        jumpIfAny(SIGNS, SPARE, done);
        asm.access(STORE, X, RDX, 0);
        asm.word(WORD_ADD, RDI, R9);
        asm.word(WORD_ADD, RSI, R10);
        asm.add(RDX, VECTOR_BYTES);
        endLoop(RCX, LANES, loop, done);
        return entry;
    }

    /** A fixed operand is spread over a vector below the stack pointer, and gets a step of 0. */
    private void operand(int vector, int address, int step, int bit) {
        int moves = asm.newLabel();
        asm.constant(step, VECTOR_BYTES);
        asm.word(WORD_MOVE, RAX, R8);
        asm.and(RAX, bit);
        asm.jump(ZERO, moves);
        asm.constant(step, 0);
        asm.address(address, RSP, NO_INDEX, 1, -bit * VECTOR_BYTES);
        asm.unary(SPREAD, vector, vector);
        asm.access(STORE, vector, address, 0);
        asm.place(moves);
    }

    private void compute(Kernels.Formula formula) {
        switch (formula) {
            case ADD -> asm.vector(KernelAssembler.ADD, X, X, Y);
            case SUBTRACT -> asm.vector(KernelAssembler.SUBTRACT, X, X, Y);
            case MULTIPLY -> asm.vector(KernelAssembler.MULTIPLY, X, X, Y);
            case DIVIDE -> asm.vector(KernelAssembler.DIVIDE, X, X, Y);
            case SQUARE_ROOT -> asm.unary(ROOT, X, X);
            case RECTIFY -> {
                asm.vector(KernelAssembler.MULTIPLY, Y, X, FACTOR);
                asm.vector(KernelAssembler.ADD, Y, Y, ZEROS);
                asm.vector(COMPARE, SPARE, X, ZEROS, IS_LESS);
                asm.vector(BLEND, X, X, Y, SPARE << 4);
            }
            case DESCEND -> {
                asm.vector(KernelAssembler.MULTIPLY, Y, FACTOR, Y);
                asm.vector(KernelAssembler.SUBTRACT, X, X, Y);
            }
        }
    }

    /** Takes the values, their count and, if it copies them, where to. */
    int passNumbers(boolean copies) {
        int entry = asm.entry();
        int done = asm.newLabel();
        int loop = startNumbers(RSI, 2 * LANES, done);
        asm.access(LOAD, X, RDI, 0);
        asm.access(LOAD, Y, RDI, VECTOR_BYTES);
        markOthers(SPARE, X);
        markOthers(FACTOR, Y);
        asm.vector(OR, SPARE, SPARE, FACTOR);
        jumpIfAny(SIGNS, SPARE, done);
        if (copies) {
            asm.access(STORE, X, RDX, 0);
            asm.access(STORE, Y, RDX, VECTOR_BYTES);
            asm.add(RDX, 2 * VECTOR_BYTES);
        }
        asm.add(RDI, 2 * VECTOR_BYTES);
        endLoop(RSI, 2 * LANES, loop, done);
        return entry;
    }

    private int startNumbers(int count, int step, int done) {
        asm.spreadConstant(MAGNITUDE, Long.MAX_VALUE);
        asm.spreadConstant(CEILING, Value.of(Value.CEILING));
        return startLoop(count, step, done);
    }

    /** Sets the lanes that hold no script number. */
    private void markOthers(int d, int values) {
        asm.vector(AND, d, values, MAGNITUDE);
        asm.vector(COMPARE, d, d, CEILING, IS_NOT_AT_MOST);
    }

    /** Leaves the marks in r11. */
    private void jumpIfAny(int signs, int marks, int label) {
        asm.unary(signs, R11, marks);
        asm.word(WORD_TEST, R11, R11);
        asm.jump(NOT_ZERO, label);
    }

    /** The loop runs over whole steps, and counts in rax. */
    private int startLoop(int count, int step, int done) {
        asm.constant(RAX, 0);
        asm.and(count, -step);
        asm.jump(ZERO, done);
        asm.raw.align(VECTOR_BYTES);
        return asm.here();
    }

    private void endLoop(int count, int step, int loop, int done) {
        asm.add(RAX, step);
        asm.word(WORD_COMPARE, RAX, count);
        asm.jump(LESS, loop);
        asm.place(done);
        asm.finish();
    }

    /** Ends at the first byte that r11 marks. */
    private void finishAtMark() {
        asm.word(LOWEST_BIT, R11, R11);
        asm.word(WORD_ADD, RAX, R11);
        asm.finish();
    }

    /**
     * Takes the text, the places, the needle and its length. It looks for the needle's first and last bytes, and where both fit, for
     * two from between them.
     */
    int skipToNeedle() {
        int entry = asm.entry();
        int done = asm.newLabel();
        int next = asm.newLabel();
        int closer = asm.newLabel();
        int[] texts = {RDI, R8, R9, RCX};
        asm.address(R8, RCX, NO_INDEX, 1, -1);
        asm.word(WORD_MOVE, R9, RCX);
        asm.shiftRight(R9, 1);
        asm.shiftRight(RCX, 2);
        asm.access(SPREAD_BYTE, wanted(0), RDX, 0);
        for (int i = 1; i < texts.length; i++) {
            asm.access(SPREAD_BYTE, wanted(i), 0, RDX, texts[i], 0);
            asm.word(WORD_ADD, texts[i], RDI);
        }
        int loop = startLoop(RSI, 2 * VECTOR_BYTES, done);
        for (int half = X; half <= Y; half++) {
            asm.access(BYTES_EQUAL, half, wanted(0), RDI, RAX, half * VECTOR_BYTES);
            narrow(half, 1, texts);
        }
        asm.vector(OR, SPARE, X, Y);
        jumpIfAny(BYTE_SIGNS, SPARE, closer);
        asm.place(next);
        endLoop(RSI, 2 * VECTOR_BYTES, loop, done);

        asm.place(closer);
        for (int half = X; half <= Y; half++) {
            narrow(half, 2, texts);
            narrow(half, 3, texts);
        }
        asm.unary(BYTE_SIGNS, R10, X);
        asm.unary(BYTE_SIGNS, R11, Y);
        asm.shiftLeft(R11, VECTOR_BYTES);
        asm.word(WORD_ADD, R11, R10);
        asm.jump(ZERO, next);
        finishAtMark();
        return entry;
    }

    private static int wanted(int sample) {
        return SPARE + 1 + sample;
    }

    private void narrow(int half, int sample, int[] texts) {
        asm.access(BYTES_EQUAL, SPARE, wanted(sample), texts[sample], RAX, half * VECTOR_BYTES);
        asm.vector(AND, half, half, SPARE);
    }

    /** Takes the text, the count and the four words of the set. A look-up gives 0 for a byte whose top bit is set. */
    int skipToSet() {
        int lowHalf = 3;
        int highHalf = 4;
        int topBits = 5;
        int nibbles = 6;
        int powers = 7;
        int entry = asm.entry();
        int done = asm.newLabel();
        int found = asm.newLabel();
        asm.setLow(lowHalf, RDX);
        asm.setSecond(lowHalf, RCX);
        asm.setLow(highHalf, R8);
        asm.setSecond(highHalf, R9);
        asm.vector(PICK_HALVES, lowHalf, lowHalf, lowHalf, 0);
        asm.vector(PICK_HALVES, highHalf, highHalf, highHalf, 0);
        asm.spreadConstant(topBits, 0x8080_8080_8080_8080L);
        asm.spreadConstant(nibbles, 0x0F0F_0F0F_0F0F_0F0FL);
        asm.spreadConstant(powers, 0x8040_2010_0804_0201L);
        int loop = startLoop(RSI, VECTOR_BYTES, done);
        asm.access(LOAD, X, 0, RDI, RAX, 0);
        asm.vector(XOR, Y, X, topBits);
        asm.vector(LOOK_UP, Y, highHalf, Y);
        asm.vector(LOOK_UP, SPARE, lowHalf, X);
        asm.vector(OR, Y, Y, SPARE);
        asm.shiftPairsRight(X, X, 4);
        asm.vector(AND, X, X, nibbles);
        asm.vector(LOOK_UP, X, powers, X);
        asm.vector(AND, Y, Y, X);
        asm.vector(BYTES_EQUAL, Y, Y, X);
        jumpIfAny(BYTE_SIGNS, Y, found);
        endLoop(RSI, VECTOR_BYTES, loop, done);
        asm.place(found);
        finishAtMark();
        return entry;
    }
}
