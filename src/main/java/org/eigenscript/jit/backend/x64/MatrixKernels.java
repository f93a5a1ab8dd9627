package org.eigenscript.jit.backend.x64;

import static org.eigenscript.jit.backend.x64.KernelAssembler.ADD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.BYTES_EQUAL;
import static org.eigenscript.jit.backend.x64.KernelAssembler.GREATER;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LESS;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LOAD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.LOAD_MASKED;
import static org.eigenscript.jit.backend.x64.KernelAssembler.MULTIPLY;
import static org.eigenscript.jit.backend.x64.KernelAssembler.NO_INDEX;
import static org.eigenscript.jit.backend.x64.KernelAssembler.PICK_HALVES;
import static org.eigenscript.jit.backend.x64.KernelAssembler.SPREAD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.STORE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.STORE_MASKED;
import static org.eigenscript.jit.backend.x64.KernelAssembler.UNPACK_HIGH;
import static org.eigenscript.jit.backend.x64.KernelAssembler.UNPACK_LOW;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_ADD;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_MOVE;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_SUBTRACT;
import static org.eigenscript.jit.backend.x64.KernelAssembler.WORD_TEST;
import static org.eigenscript.jit.backend.x64.KernelAssembler.XOR;
import static org.eigenscript.jit.backend.x64.KernelAssembler.ZERO;
import static org.eigenscript.jit.backend.x64.X64Backend.CALLEE_SAVED;
import static org.eigenscript.jit.backend.x64.X64Backend.RAX;
import static org.eigenscript.jit.backend.x64.X64Backend.RBX;
import static org.eigenscript.jit.backend.x64.X64Backend.RCX;
import static org.eigenscript.jit.backend.x64.X64Backend.RDI;
import static org.eigenscript.jit.backend.x64.X64Backend.RDX;
import static org.eigenscript.jit.backend.x64.X64Backend.RSI;
import static org.eigenscript.jit.backend.x64.X64Backend.RSP;

import org.eigenscript.heap.memory.Kernels;

/**
 * Writes the {@link Kernels} for matrices, as {@link RunKernels} does the others. A product keeps a tile of sums in eight registers.
 * It multiplies and adds in two steps, since a fused step would round otherwise than a processor without one.
 */
final class MatrixKernels {
    private static final int VECTOR_BYTES = 32;
    private static final int TILE_BYTES = Kernels.TILE_COLUMNS * Double.BYTES;
    private static final int ITEM_SHIFT = 3;

    // The arguments of a product. Each of the last three brings a second in its upper half.
    private static final int A = RDI;
    private static final int B = RSI;
    private static final int C = RDX;
    private static final int STRIDE_A = RCX;
    private static final int STRIDE_B = 8;
    private static final int DEPTH = 9;

    private static final int STRIDE_C = 10;
    private static final int TILE_STEP = 11;
    private static final int COLUMNS = 12;
    private static final int AT_A = RAX;
    private static final int THIRD_ROW = RBX;
    private static final int AT_B = 13;
    private static final int LEFT = 14;

    // Vector registers after the sums. All but the factor come in pairs, for the halves of a row.
    private static final int TERMS = 8;
    private static final int PRODUCTS = 10;
    private static final int MASKS = 12;
    private static final int FACTOR = 14;

    private final KernelAssembler asm;

    MatrixKernels(KernelAssembler asm) {
        this.asm = asm;
    }

    int addProduct(int rows) {
        int entry = asm.entry();
        int edge = asm.newLabel();
        int done = asm.newLabel();
        for (int register : CALLEE_SAVED) {
            asm.push(register);
        }
        asm.split(STRIDE_A, STRIDE_C);
        asm.split(STRIDE_B, TILE_STEP);
        asm.split(DEPTH, COLUMNS);
        for (int stride : new int[] {STRIDE_A, STRIDE_B, STRIDE_C, TILE_STEP}) {
            asm.shiftLeft(stride, ITEM_SHIFT);
        }
        int tiles = asm.here();
        asm.compare(COLUMNS, Kernels.TILE_COLUMNS);
        asm.jump(LESS, edge);
        tile(rows, false);
        asm.word(WORD_ADD, B, TILE_STEP);
        asm.add(C, TILE_BYTES);
        asm.add(COLUMNS, -Kernels.TILE_COLUMNS);
        asm.jump(X64Assembler.ALWAYS, tiles);

        asm.place(edge);
        asm.word(WORD_TEST, COLUMNS, COLUMNS);
        asm.jump(ZERO, done);
        maskColumns();
        tile(rows, true);
        asm.place(done);
        for (int i = CALLEE_SAVED.size() - 1; i >= 0; i--) {
            asm.pop(CALLEE_SAVED.get(i));
        }
        asm.finish();
        return entry;
    }

    /** Puts a row of ones and then one of zeros below the stack pointer, and reads a row from across the two. */
    private void maskColumns() {
        asm.vector(BYTES_EQUAL, 0, 0, 0);
        asm.vector(XOR, 1, 1, 1);
        for (int i = 0; i < 4; i++) {
            asm.access(STORE, i / 2, RSP, i * VECTOR_BYTES - 2 * TILE_BYTES);
        }
        asm.shiftLeft(COLUMNS, ITEM_SHIFT);
        asm.address(AT_A, RSP, NO_INDEX, 1, -TILE_BYTES);
        asm.word(WORD_SUBTRACT, AT_A, COLUMNS);
        moveRow(false, false, MASKS, AT_A);
    }

    private void tile(int rows, boolean isMasked) {
        moveSums(false, isMasked, rows);
        asm.word(WORD_MOVE, AT_A, A);
        asm.address(THIRD_ROW, A, STRIDE_A, 2, 0);
        asm.word(WORD_MOVE, AT_B, B);
        asm.word(WORD_MOVE, LEFT, DEPTH);
        asm.raw.align(VECTOR_BYTES);
        int loop = asm.here();
        moveRow(false, isMasked, TERMS, AT_B);
        for (int row = 0; row < rows; row++) {
            asm.access(SPREAD, FACTOR, 0, row < 2 ? AT_A : THIRD_ROW, row % 2 == 0 ? NO_INDEX : STRIDE_A, 0);
            for (int half = 0; half < 2; half++) {
                asm.vector(MULTIPLY, PRODUCTS + half, FACTOR, TERMS + half);
                asm.vector(ADD, 2 * row + half, 2 * row + half, PRODUCTS + half);
            }
        }
        asm.add(AT_A, Double.BYTES);
        asm.add(THIRD_ROW, Double.BYTES);
        asm.word(WORD_ADD, AT_B, STRIDE_B);
        asm.add(LEFT, -1);
        asm.jump(GREATER, loop);
        moveSums(true, isMasked, rows);
    }

    private void moveSums(boolean stores, boolean isMasked, int rows) {
        asm.word(WORD_MOVE, AT_A, C);
        for (int row = 0; row < rows; row++) {
            moveRow(stores, isMasked, 2 * row, AT_A);
            asm.word(WORD_ADD, AT_A, STRIDE_C);
        }
    }

    /** Moves a tile's row between memory and a pair of registers. A masked move touches nothing past the last column. */
    private void moveRow(boolean stores, boolean isMasked, int pair, int address) {
        int opcode = isMasked ? (stores ? STORE_MASKED : LOAD_MASKED) : (stores ? STORE : LOAD);
        for (int half = 0; half < 2; half++) {
            asm.access(opcode, pair + half, isMasked ? MASKS + half : 0, address, NO_INDEX, half * VECTOR_BYTES);
        }
    }

    /** Takes from, its stride, to and the rows, of which there is at least one. */
    int packColumns() {
        int entry = asm.entry();
        int loop = asm.here();
        moveRow(false, false, 0, RDI);
        moveRow(true, false, 0, RDX);
        asm.address(RDI, RDI, RSI, Double.BYTES, 0);
        asm.add(RDX, TILE_BYTES);
        asm.add(RCX, -1);
        asm.jump(GREATER, loop);
        asm.finish();
        return entry;
    }

    /** Takes from, its stride, to, its stride and the squares of four by four, of which there is at least one. */
    int transpose() {
        int entry = asm.entry();
        int loop = asm.here();
        asm.word(WORD_MOVE, RAX, RDI);
        for (int row = 0; row < 4; row++) {
            asm.access(LOAD, row, RAX, 0);
            asm.address(RAX, RAX, RSI, Double.BYTES, 0);
        }
        for (int i = 0; i < 4; i++) {
            asm.vector(i % 2 == 0 ? UNPACK_LOW : UNPACK_HIGH, 4 + i, i & 2, (i & 2) + 1);
        }
        for (int column = 0; column < 4; column++) {
            asm.vector(PICK_HALVES, 0, 4 + column % 2, 6 + column % 2, column < 2 ? 0x20 : 0x31);
            asm.access(STORE, 0, RDX, 0);
            asm.address(RDX, RDX, RCX, Double.BYTES, 0);
        }
        asm.add(RDI, VECTOR_BYTES);
        asm.add(8, -1);
        asm.jump(GREATER, loop);
        asm.finish();
        return entry;
    }
}
