package org.eigenscript.jit.arm64;

import static org.eigenscript.jit.arm64.Arm64Assembler.ADD;
import static org.eigenscript.jit.arm64.Arm64Assembler.B_CONDITION;
import static org.eigenscript.jit.arm64.Arm64Assembler.CBNZ;
import static org.eigenscript.jit.arm64.Arm64Assembler.CBZ;
import static org.eigenscript.jit.arm64.Arm64Assembler.ORR;
import static org.eigenscript.jit.arm64.Arm64Assembler.SETS_FLAGS;
import static org.eigenscript.jit.arm64.Arm64Assembler.SUB;
import static org.eigenscript.jit.arm64.Arm64Backend.ADDRESS;
import static org.eigenscript.jit.arm64.Arm64Backend.FIRST_SAVED;
import static org.eigenscript.jit.arm64.Arm64Backend.FLOAT_VALUE;
import static org.eigenscript.jit.arm64.Arm64Backend.FRAME_RECORD;
import static org.eigenscript.jit.arm64.Arm64Backend.LINK;
import static org.eigenscript.jit.arm64.Arm64Backend.SAVED_PAIRS;
import static org.eigenscript.jit.arm64.Arm64Backend.SP;
import static org.eigenscript.jit.arm64.Arm64Backend.VALUE;
import static org.eigenscript.jit.arm64.Arm64Backend.ZERO;

import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.WordEncoder;

/** Chooses AArch64 instructions for each low-level operation. */
final class Arm64Encoder extends WordEncoder {
    private static final int AND = 0x8A000000;
    private static final int EOR = 0xCA000000;
    private static final int CMP = SUB | SETS_FLAGS;
    private static final int MUL = 0x9B007C00;
    private static final int MSUB = 0x9B008000;
    private static final int SMULH = 0x9B407C00;
    private static final int SDIV = 0x9AC00C00;
    private static final int LSLV = 0x9AC02000;
    private static final int LSRV = 0x9AC02400;
    private static final int ASRV = 0x9AC02800;
    private static final int SBFM = 0x93400000;
    private static final int UBFM = 0xD3400000;
    private static final int CSINC = 0x9A800400;

    /** Clearing it makes an operation one of 32 bits. */
    private static final int WIDE = 1 << 31;

    /** The second operand of {@link #CMP}, shifted down to its sign. */
    private static final int ASR_63 = 2 << 22 | 63 << 10;

    private static final int FMOV = 0x1E604000;
    private static final int FMOV_TO_GENERAL = 0x9E660000;
    private static final int FCVTZS = 0x9E780000;
    private static final int FCMP = 0x1E602000;
    private static final int WITH_ZERO = 8;

    private static final int STORE = 0x38000000;
    private static final int LOAD = 0x38400000;
    private static final int LOAD_SIGNED = 0x38800000;
    private static final int LDAXR = 0xC85FFC00;
    private static final int STLXR = 0xC800FC00;
    private static final int STP = 0xA9000000;
    private static final int LDP = 0xA9400000;
    private static final int STP_PUSHING = 0xA9800000;
    private static final int LDP_POPPING = 0xA8C00000;

    private static final int BR = 0xD61F0000;
    private static final int BLR = 0xD63F0000;
    private static final int RET = 0xD65F0000;
    private static final int DMB_ISHLD = 0xD50339BF;
    private static final int ISB = 0xD5033FDF;

    private static final int EQ = 0;
    private static final int NE = 1;
    private static final int VC = 7;

    private final Arm64Assembler asm = new Arm64Assembler(code);

    Arm64Encoder() {
        super(Arm64Assembler.NOP, ZERO, VALUE, FLOAT_VALUE);
    }

    @Override
    public void encode(Instruction i) {
        switch (i.op) {
            case LABEL, LOOP_LABEL -> code.place(i.label);
            case JUMP -> asm.jump(i.label);
            case MOVE -> move(i.d, i.a);
            case CONSTANT -> asm.constant(i.d, i.immediate);
            case LOAD -> asm.access(i.width == Integer.BYTES ? LOAD_SIGNED : LOAD, i.d, asm.address(i));
            case STORE -> asm.access(STORE, second(i), asm.address(i));
            case ORDER_LOADS -> code.emit(DMB_ISHLD);
            case ADD -> arithmetic(ADD, i.d, i);
            case SUBTRACT -> arithmetic(SUB, i.d, i);
            case AND -> logical(AND, i);
            case OR -> logical(ORR, i);
            case XOR -> logical(EOR, i);
            case MULTIPLY -> multiply(i);
            case MULTIPLY_CHECKED -> {
                int factor = second(i);
                asm.emit(SMULH, ADDRESS, i.a, factor);
                asm.emit(MUL, i.d, i.a, factor);
                asm.emit(CMP | ASR_63, ZERO, ADDRESS, i.d);
                asm.branch(B_CONDITION | NE, i.label);
            }
            case SHIFT_LEFT -> shift(LSLV, i);
            case SHIFT_RIGHT -> shift(ASRV, i);
            case SHIFT_RIGHT_UNSIGNED -> shift(LSRV, i);
            case REMAINDER -> {
                int divisor = second(i);
                asm.emit(SDIV, ADDRESS, i.a, divisor);
                asm.emit(MSUB | i.a << 10, i.d, ADDRESS, divisor);
            }
            case SIGN_EXTEND -> field(SBFM, i, 0, Integer.SIZE - 1);
            case FLOAT_ADD -> asm.emit(0x1E602800, i.d, i.a, secondFloat(i));
            case FLOAT_SUBTRACT -> asm.emit(0x1E603800, i.d, i.a, secondFloat(i));
            case FLOAT_MULTIPLY -> asm.emit(0x1E600800, i.d, i.a, secondFloat(i));
            case FLOAT_DIVIDE -> asm.emit(0x1E601800, i.d, i.a, secondFloat(i));
            case FLOAT_SQRT -> asm.emit(0x1E61C000, i.d, i.a);
            case FLOAT_FLOOR -> asm.emit(0x1E654000, i.d, i.a);
            case FLOAT_CEIL -> asm.emit(0x1E64C000, i.d, i.a);
            case FLOAT_ABS -> asm.emit(0x1E60C000, i.d, i.a);
            case FLOAT_NEGATE -> asm.emit(0x1E614000, i.d, i.a);
            case INT_TO_FLOAT -> asm.emit(0x9E620000, i.d, i.a);
            case FLOAT_TO_INT_IF_IN_RANGE -> asm.emit(FCVTZS, i.d, i.a);
            case FLOAT_TO_INT -> {
                // The conversion saturates, and the greatest integer plus one is the least.
                asm.emit(FCVTZS, i.d, i.a);
                asm.addImmediate(CMP, ZERO, i.d, -1);
                asm.emit(CSINC | VC << 12, i.d, i.d, i.d);
            }
            case BRANCH -> branch(i);
            case SET -> asm.emit(CSINC | (compare(i) ^ 1) << 12, i.d, ZERO, ZERO);
            case INCREMENT -> count(ADD, i);
            case DECREMENT_JUMP_IF_ZERO -> {
                count(SUB, i);
                asm.branch((CBZ & ~WIDE) | VALUE, i.label);
            }
            case COMPARE_AND_SWAP -> {
                int address = asm.addressInRegister(i);
                asm.emit(LDAXR, VALUE, address);
                asm.emit(CMP, ZERO, VALUE, i.d);
                code.emit(Arm64Assembler.near(B_CONDITION | NE, 3 * Integer.BYTES));
                asm.emit(STLXR, i.b, address, VALUE);
                code.emit(Arm64Assembler.near((CBNZ & ~WIDE) | VALUE, -4 * Integer.BYTES));
            }
            case JUMP_INDIRECT -> jumpThrough(BR, VALUE, i);
            case CALL_HELPER -> jumpThrough(BLR, VALUE, i);
            case RETURN_FROM_HELPER -> asm.emit(RET, 0, LINK);
            case CALL -> asm.emit(BLR, 0, i.a);
            case SAVE_RETURN_ADDRESS -> asm.access(STORE, LINK, asm.address(i));
            case RETURN -> jumpThrough(RET, LINK, i);
            case ENTER_FROM_C -> {
                pair(STP_PUSHING, FRAME_RECORD, -1 - SAVED_PAIRS);
                asm.addImmediate(ADD, FRAME_RECORD, SP, 0);
                savedPairs(STP);
                move(Arm64Backend.CONTEXT, Arm64Backend.ARGUMENT);
                // Another core may have written code. It is installed only while every thread is outside machine code.
                code.emit(ISB);
            }
            case RETURN_TO_C -> {
                asm.constant(Arm64Backend.ARGUMENT, i.immediate);
                savedPairs(LDP);
                pair(LDP_POPPING, FRAME_RECORD, 1 + SAVED_PAIRS);
                asm.emit(RET, 0, LINK);
            }
        }
    }

    private void savedPairs(int opcode) {
        for (int pair = 0; pair < SAVED_PAIRS; pair++) {
            pair(opcode, FIRST_SAVED + 2 * pair, 1 + pair);
        }
    }

    /** A register and the next, at a number of pairs from the stack pointer. */
    private void pair(int opcode, int first, int position) {
        asm.emit(opcode | (2 * position & 0x7F) << 15 | (first + 1) << 10, first, SP);
    }

    @Override
    protected void copy(int to, int from) {
        if (Registers.isFloat(from)) {
            asm.emit(Registers.isFloat(to) ? FMOV : FMOV_TO_GENERAL, to, from);
        } else if (Registers.isFloat(to)) {
            asm.emit(Arm64Assembler.FMOV_FROM_GENERAL, to, from);
        } else {
            asm.emit(ORR, to, ZERO, from);
        }
    }

    @Override
    protected void constant(int register, long bits) {
        asm.constant(register, bits);
    }

    private void arithmetic(int opcode, int d, Instruction i) {
        if (!hasImmediate(i) || !asm.addImmediate(opcode, d, i.a, i.immediate)) {
            asm.emit(opcode, d, i.a, second(i));
        }
    }

    private void logical(int opcode, Instruction i) {
        if (!hasImmediate(i) || !asm.logicalImmediate(opcode, i.d, i.a, i.immediate)) {
            asm.emit(opcode, i.d, i.a, second(i));
        }
    }

    private void multiply(Instruction i) {
        if (isByPowerOfTwo(i)) {
            shiftLeft(i, Long.numberOfTrailingZeros(i.immediate));
        } else if (hasImmediate(i) && Long.bitCount(i.immediate - 1) == 1) {
            asm.emit(ADD | Long.numberOfTrailingZeros(i.immediate - 1) << 10, i.d, i.a, i.a);
        } else {
            asm.emit(MUL, i.d, i.a, second(i));
        }
    }

    private void shift(int opcode, Instruction i) {
        int count = shiftCount(i);
        if (!hasImmediate(i)) {
            asm.emit(opcode, i.d, i.a, i.b);
        } else if (opcode == LSLV) {
            shiftLeft(i, count);
        } else {
            field(opcode == ASRV ? SBFM : UBFM, i, count, Long.SIZE - 1);
        }
    }

    private void shiftLeft(Instruction i, int count) {
        field(UBFM, i, -count & (Long.SIZE - 1), Long.SIZE - 1 - count);
    }

    private void field(int opcode, Instruction i, int rotation, int topBit) {
        asm.emit(opcode | rotation << 16 | topBit << 10, i.d, i.a);
    }

    private void count(int opcode, Instruction i) {
        Arm64Assembler.Address counter = asm.address(i);
        asm.access(LOAD, VALUE, counter);
        asm.addImmediate(opcode & ~WIDE, VALUE, VALUE, 1);
        asm.access(STORE, VALUE, counter);
    }

    private void jumpThrough(int opcode, int register, Instruction i) {
        asm.access(LOAD, register, asm.address(i));
        asm.emit(opcode, 0, register);
    }

    private void branch(Instruction i) {
        if (i.condition.isEquality() && hasImmediate(i) && i.immediate == 0 && !Registers.isFloat(i.a)) {
            asm.branch((i.condition == Condition.EQUAL ? CBZ : CBNZ) | i.a, i.label);
        } else {
            asm.branch(B_CONDITION | compare(i), i.label);
        }
    }

    /** Sets the flags, and returns the condition code to test. Without NaNs, the same codes serve doubles. */
    private int compare(Instruction i) {
        if (!Registers.isFloat(i.a)) {
            arithmetic(CMP, ZERO, i);
        } else if (hasImmediate(i) && i.immediate == 0) {
            asm.emit(FCMP, WITH_ZERO, i.a);
        } else {
            asm.emit(FCMP, 0, i.a, secondFloat(i));
        }
        return switch (i.condition) {
            case EQUAL -> EQ;
            case NOT_EQUAL -> NE;
            case ABOVE_EQUAL -> 2;
            case BELOW -> 3;
            case ABOVE -> 8;
            case BELOW_EQUAL -> 9;
            case GREATER_EQUAL -> 10;
            case LESS -> 11;
            case GREATER -> 12;
            case LESS_EQUAL -> 13;
        };
    }
}
