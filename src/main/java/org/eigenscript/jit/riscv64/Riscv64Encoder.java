package org.eigenscript.jit.riscv64;

import static org.eigenscript.jit.riscv64.Riscv64Assembler.ADD;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.ADDI;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.ADDIW;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.FLD;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.JALR;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.LD;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.OPPOSITE;
import static org.eigenscript.jit.riscv64.Riscv64Assembler.SLLI;
import static org.eigenscript.jit.riscv64.Riscv64Backend.ADDRESS;
import static org.eigenscript.jit.riscv64.Riscv64Backend.FLOAT_VALUE;
import static org.eigenscript.jit.riscv64.Riscv64Backend.LINK;
import static org.eigenscript.jit.riscv64.Riscv64Backend.SAVED;
import static org.eigenscript.jit.riscv64.Riscv64Backend.SP;
import static org.eigenscript.jit.riscv64.Riscv64Backend.VALUE;
import static org.eigenscript.jit.riscv64.Riscv64Backend.ZERO;

import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.WordCode;
import org.eigenscript.jit.lir.WordEncoder;
import org.eigenscript.jit.riscv64.Riscv64Assembler.Address;

/** Chooses RISC-V instructions for each low-level operation. Each names its own rounding mode, whatever C has set. */
final class Riscv64Encoder extends WordEncoder {
    private static final int SUB = 0x40000033;
    private static final int SLL = 0x1033;
    private static final int SLT = 0x2033;
    private static final int SLTU = 0x3033;
    private static final int XOR = 0x4033;
    private static final int SRL = 0x5033;
    private static final int SRA = 0x40005033;
    private static final int OR = 0x6033;
    private static final int AND = 0x7033;
    private static final int MUL = 0x02000033;
    private static final int MULH = 0x02001033;
    private static final int REM = 0x02006033;

    /** Turns {@link Riscv64Assembler#ADD}, or one from {@link #SLL} to {@link #AND}, into its form with an immediate. */
    private static final int IMMEDIATE = ADD ^ ADDI;

    private static final int LBU = 0x4003;
    private static final int LW = 0x2003;
    private static final int SB = 0x23;
    private static final int SW = 0x2023;
    private static final int SD = 0x3023;
    private static final int FSD = 0x3027;
    private static final int LR_AQRL = 0x1600302F;
    private static final int SC_RL = 0x1A00302F;
    private static final int FENCE_R_RW = 0x0230000F;

    private static final int BEQ = 0x63;
    private static final int BNE = BEQ ^ OPPOSITE;
    private static final int BLT = 0x4063;
    private static final int BLTU = 0x6063;

    private static final int FSGNJ = 0x22000053;
    private static final int FSGNJN = 0x22001053;
    private static final int FSGNJX = 0x22002053;
    private static final int FLT = 0xA2001053;
    private static final int FEQ = 0xA2002053;
    private static final int FMV_TO_GENERAL = 0xE2000053;
    private static final int FCVT_TO_INT = 0xC2200053;
    private static final int FCVT_FROM_INT = 0xD2200053;
    private static final int TOWARDS_ZERO = 1 << 12;
    private static final int DOWN = 2 << 12;
    private static final int UP = 3 << 12;

    /** A double with this biased exponent, or a larger one, has no fraction. */
    private static final int WHOLE_EXPONENT = 1023 + 52;

    /** The stack pointer stays a multiple of 16. */
    private static final int SAVED_BYTES = (SAVED.size() + 1) / 2 * 16;

    private final Riscv64Assembler asm = new Riscv64Assembler(code);

    Riscv64Encoder() {
        super(Riscv64Assembler.NOP, ZERO, VALUE, FLOAT_VALUE);
    }

    @Override
    public void encode(Instruction i) {
        switch (i.op) {
            case LABEL, LOOP_LABEL -> code.place(i.label);
            case JUMP -> asm.jump(i.label);
            case MOVE -> move(i.d, i.a);
            case CONSTANT -> asm.constant(i.d, i.immediate);
            case LOAD ->
                load(Registers.isFloat(i.d) ? FLD : i.width == 1 ? LBU : i.width == Long.BYTES ? LD : LW, i.d, i);
            case STORE -> {
                Address address = asm.address(i);
                int opcode = Registers.isFloat(i.b) ? FSD : i.width == 1 ? SB : i.width == Long.BYTES ? SD : SW;
                asm.store(opcode, second(i), address.base(), address.offset());
            }
            case ORDER_LOADS -> code.emit(FENCE_R_RW);
            case ADD -> arithmetic(ADD, i.d, i);
            case SUBTRACT -> {
                if (hasImmediate(i) && isSmall(-i.immediate)) {
                    asm.immediate(ADDI, i.d, i.a, (int) -i.immediate);
                } else {
                    asm.emit(SUB, i.d, i.a, second(i));
                }
            }
            case AND -> and(i);
            case OR -> arithmetic(OR, i.d, i);
            case XOR -> arithmetic(XOR, i.d, i);
            case MULTIPLY -> {
                if (isByPowerOfTwo(i)) {
                    asm.immediate(SLLI, i.d, i.a, Long.numberOfTrailingZeros(i.immediate));
                } else {
                    asm.emit(MUL, i.d, i.a, second(i));
                }
            }
            case MULTIPLY_CHECKED -> {
                int factor = second(i);
                asm.emit(MULH, ADDRESS, i.a, factor);
                asm.emit(MUL, i.d, i.a, factor);
                asm.immediate(SRA ^ IMMEDIATE, VALUE, i.d, Long.SIZE - 1);
                asm.branch(BNE, ADDRESS, VALUE, i.label);
            }
            case SHIFT_LEFT -> shift(SLL, i);
            case SHIFT_RIGHT -> shift(SRA, i);
            case SHIFT_RIGHT_UNSIGNED -> shift(SRL, i);
            case REMAINDER -> asm.emit(REM, i.d, i.a, second(i));
            case SIGN_EXTEND -> asm.immediate(ADDIW, i.d, i.a, 0);
            case FLOAT_ADD -> asm.emit(0x02000053, i.d, i.a, secondFloat(i));
            case FLOAT_SUBTRACT -> asm.emit(0x0A000053, i.d, i.a, secondFloat(i));
            case FLOAT_MULTIPLY -> asm.emit(0x12000053, i.d, i.a, secondFloat(i));
            case FLOAT_DIVIDE -> asm.emit(0x1A000053, i.d, i.a, secondFloat(i));
            case FLOAT_SQRT -> asm.emit(0x5A000053, i.d, i.a, 0);
            case FLOAT_FLOOR -> round(DOWN, i);
            case FLOAT_CEIL -> round(UP, i);
            case FLOAT_ABS -> asm.emit(FSGNJX, i.d, i.a, i.a);
            case FLOAT_NEGATE -> asm.emit(FSGNJN, i.d, i.a, i.a);
            case INT_TO_FLOAT -> asm.emit(FCVT_FROM_INT, i.d, i.a, 0);
            case FLOAT_TO_INT_IF_IN_RANGE -> asm.emit(FCVT_TO_INT | TOWARDS_ZERO, i.d, i.a, 0);
            case FLOAT_TO_INT -> {
                // The conversion saturates, and the greatest integer plus one is the least.
                asm.emit(FCVT_TO_INT | TOWARDS_ZERO, i.d, i.a, 0);
                asm.immediate(ADDI, VALUE, i.d, 1);
                asm.emit(SLT, VALUE, VALUE, i.d);
                asm.emit(ADD, i.d, i.d, VALUE);
            }
            case BRANCH -> branch(i);
            case SET -> set(i);
            case INCREMENT -> count(1, i);
            case DECREMENT_JUMP_IF_ZERO -> {
                count(-1, i);
                asm.branch(BEQ, VALUE, ZERO, i.label);
            }
            case COMPARE_AND_SWAP -> {
                Address address = asm.address(i);
                asm.immediate(ADDI, ADDRESS, address.base(), address.offset());
                asm.emit(LR_AQRL, VALUE, ADDRESS, 0);
                code.emit(Riscv64Assembler.branchWord(BNE, VALUE, i.d, 3 * Integer.BYTES));
                asm.emit(SC_RL, VALUE, ADDRESS, i.b);
                code.emit(Riscv64Assembler.branchWord(BNE, VALUE, ZERO, -3 * Integer.BYTES));
            }
            case JUMP_INDIRECT -> asm.immediate(JALR, ZERO, load(LD, VALUE, i), 0);
            case CALL_HELPER -> asm.immediate(JALR, LINK, load(LD, VALUE, i), 0);
            case RETURN_FROM_HELPER -> asm.immediate(JALR, ZERO, LINK, 0);
            case CALL -> asm.immediate(JALR, LINK, i.a, 0);
            case SAVE_RETURN_ADDRESS -> {
                Address address = asm.address(i);
                asm.store(SD, LINK, address.base(), address.offset());
            }
            case RETURN -> asm.immediate(JALR, ZERO, load(LD, LINK, i), 0);
            case ENTER_FROM_C -> {
                asm.immediate(ADDI, SP, SP, -SAVED_BYTES);
                for (int slot = 0; slot < SAVED.size(); slot++) {
                    asm.store(SD, SAVED.get(slot), SP, slot * Long.BYTES);
                }
                move(Riscv64Backend.CONTEXT, Riscv64Backend.ARGUMENT);
            }
            case RETURN_TO_C -> {
                asm.constant(Riscv64Backend.ARGUMENT, i.immediate);
                for (int slot = 0; slot < SAVED.size(); slot++) {
                    asm.immediate(LD, SAVED.get(slot), SP, slot * Long.BYTES);
                }
                asm.immediate(ADDI, SP, SP, SAVED_BYTES);
                asm.immediate(JALR, ZERO, LINK, 0);
            }
        }
    }

    private static boolean isSmall(long immediate) {
        return WordCode.fitsSigned(immediate, Riscv64Assembler.IMMEDIATE_BITS);
    }

    private int load(int opcode, int d, Instruction i) {
        Address address = asm.address(i);
        asm.immediate(opcode, d, address.base(), address.offset());
        return d;
    }

    @Override
    protected void copy(int to, int from) {
        if (Registers.isFloat(to) && Registers.isFloat(from)) {
            asm.emit(FSGNJ, to, from, from);
        } else if (Registers.isFloat(to) || Registers.isFloat(from)) {
            asm.emit(Registers.isFloat(to) ? Riscv64Assembler.FMV_FROM_GENERAL : FMV_TO_GENERAL, to, from, 0);
        } else {
            asm.immediate(ADDI, to, from, 0);
        }
    }

    @Override
    protected void constant(int register, long bits) {
        asm.constant(register, bits);
    }

    private void arithmetic(int opcode, int d, Instruction i) {
        if (hasImmediate(i) && isSmall(i.immediate)) {
            asm.immediate(opcode ^ IMMEDIATE, d, i.a, (int) i.immediate);
        } else {
            asm.emit(opcode, d, i.a, second(i));
        }
    }

    private void and(Instruction i) {
        if (hasImmediate(i) && !isSmall(i.immediate) && Long.bitCount(i.immediate + 1) == 1) {
            int cleared = Long.numberOfLeadingZeros(i.immediate);
            asm.immediate(SLLI, i.d, i.a, cleared);
            asm.immediate(SRL ^ IMMEDIATE, i.d, i.d, cleared);
        } else {
            arithmetic(AND, i.d, i);
        }
    }

    private void shift(int opcode, Instruction i) {
        if (hasImmediate(i)) {
            asm.immediate(opcode ^ IMMEDIATE, i.d, i.a, shiftCount(i));
        } else {
            asm.emit(opcode, i.d, i.a, i.b);
        }
    }

    /** Through an integer, if there can be a fraction. A zero keeps the operand's sign. */
    private void round(int mode, Instruction i) {
        move(i.d, i.a);
        move(VALUE, i.a);
        asm.immediate(SLLI, VALUE, VALUE, 1);
        asm.immediate(SRL ^ IMMEDIATE, VALUE, VALUE, 53);
        asm.immediate(SLTU ^ IMMEDIATE, VALUE, VALUE, WHOLE_EXPONENT);
        code.emit(Riscv64Assembler.branchWord(BEQ, VALUE, ZERO, 4 * Integer.BYTES));
        asm.emit(FCVT_TO_INT | mode, VALUE, i.a, 0);
        asm.emit(FCVT_FROM_INT, FLOAT_VALUE, VALUE, 0);
        asm.emit(FSGNJ, i.d, FLOAT_VALUE, i.a);
    }

    private void count(int change, Instruction i) {
        Address counter = asm.address(i);
        asm.immediate(LW, VALUE, counter.base(), counter.offset());
        asm.immediate(ADDIW, VALUE, VALUE, change);
        asm.store(SW, VALUE, counter.base(), counter.offset());
    }

    // The hardware tests "equal" and "less". Every condition is one of those, perhaps swapped, perhaps negated.

    private static boolean isNegated(Condition condition) {
        return condition.holds(0, 0) != condition.isEquality();
    }

    private static boolean isSwapped(Condition condition) {
        return condition.holds(1, 0) != isNegated(condition);
    }

    private static boolean isSigned(Condition condition) {
        return condition.holds(-1, 0) != condition.holds(1, 0);
    }

    /** Sets a register to whether the condition holds or, for a negated one, whether it does not. */
    private void order(int opcode, int d, Instruction i, int second) {
        boolean swaps = isSwapped(i.condition);
        asm.emit(opcode, d, swaps ? second : i.a, swaps ? i.a : second);
    }

    private void branch(Instruction i) {
        int negation = isNegated(i.condition) ? OPPOSITE : 0;
        if (Registers.isFloat(i.a)) {
            order(i.condition.isEquality() ? FEQ : FLT, VALUE, i, secondFloat(i));
            asm.branch(BNE ^ negation, VALUE, ZERO, i.label);
            return;
        }
        int opcode = i.condition.isEquality() ? BEQ : isSigned(i.condition) ? BLT : BLTU;
        int second = second(i);
        boolean swaps = isSwapped(i.condition);
        asm.branch(opcode ^ negation, swaps ? second : i.a, swaps ? i.a : second, i.label);
    }

    private void set(Instruction i) {
        int less = isSigned(i.condition) ? SLT : SLTU;
        if (Registers.isFloat(i.a)) {
            order(i.condition.isEquality() ? FEQ : FLT, i.d, i, secondFloat(i));
        } else if (i.condition.isEquality()) {
            arithmetic(XOR, i.d, i);
            if (isNegated(i.condition)) {
                asm.emit(SLTU, i.d, ZERO, i.d);
                return;
            }
            asm.immediate(SLTU ^ IMMEDIATE, i.d, i.d, 1);
        } else if (isSwapped(i.condition)) {
            order(less, i.d, i, second(i));
        } else {
            arithmetic(less, i.d, i);
        }
        if (isNegated(i.condition)) {
            asm.immediate(XOR ^ IMMEDIATE, i.d, i.d, 1);
        }
    }
}
