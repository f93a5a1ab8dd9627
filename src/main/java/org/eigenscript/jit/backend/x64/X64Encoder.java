package org.eigenscript.jit.backend.x64;

import static org.eigenscript.jit.backend.x64.X64Assembler.BYTE;
import static org.eigenscript.jit.backend.x64.X64Assembler.LOCK;
import static org.eigenscript.jit.backend.x64.X64Assembler.PLAIN;
import static org.eigenscript.jit.backend.x64.X64Assembler.PREFIX_66;
import static org.eigenscript.jit.backend.x64.X64Assembler.PREFIX_F2;
import static org.eigenscript.jit.backend.x64.X64Assembler.WIDE;
import static org.eigenscript.jit.backend.x64.X64Backend.RAX;
import static org.eigenscript.jit.backend.x64.X64Backend.RCX;
import static org.eigenscript.jit.backend.x64.X64Backend.RDX;
import static org.eigenscript.jit.backend.x64.X64Backend.SCRATCH;
import static org.eigenscript.jit.backend.x64.X64Backend.XMM15;

import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.Registers;

/** Chooses x86-64 instructions for each low-level operation. */
final class X64Encoder implements Backend.Encoder {
    private static final int NONE = Instruction.NONE;

    // The arithmetic group, by opcode extension.
    private static final int ADD = 0;
    private static final int OR = 1;
    private static final int AND = 4;
    private static final int SUB = 5;
    private static final int XOR = 6;
    private static final int CMP = 7;

    // The shift group.
    private static final int SHL = 4;
    private static final int SHR = 5;
    private static final int SAR = 7;

    private static final int MOV_LOAD = 0x8B;
    private static final int MOV_STORE = 0x89;
    private static final int LEA = 0x8D;
    private static final int IMUL = 0x0FAF;
    private static final int PUSH = 0x50;
    private static final int POP = 0x58;
    private static final int RET = 0xC3;
    private static final int MOVSD_LOAD = 0x0F10;

    private static final int OVERFLOW = 0;
    private static final int ZERO = 4;

    private final X64Assembler asm = new X64Assembler();

    @Override
    public byte[] finish() {
        return asm.finish();
    }

    @Override
    public int offsetOf(int label) {
        return asm.offsetOf(label);
    }

    @Override
    public void encode(Instruction i) {
        switch (i.op) {
            case LABEL -> asm.place(i.label);
            case LOOP_LABEL -> {
                asm.align(16);
                asm.place(i.label);
            }
            case JUMP -> asm.jump(X64Assembler.ALWAYS, i.label);
            case MOVE -> move(i.d, i.a);
            case CONSTANT -> constant(i.d, i.immediate);
            case LOAD -> load(i);
            case STORE -> store(i);
            case ORDER_LOADS -> {}
            case ADD -> add(i);
            case SUBTRACT -> arithmetic(SUB, i);
            case AND -> arithmetic(AND, i);
            case OR -> arithmetic(OR, i);
            case XOR -> arithmetic(XOR, i);
            case MULTIPLY -> multiply(i);
            case MULTIPLY_CHECKED -> {
                multiply(i);
                asm.jump(OVERFLOW, i.label);
            }
            case SHIFT_LEFT -> shift(SHL, i);
            case SHIFT_RIGHT -> shift(SAR, i);
            case SHIFT_RIGHT_UNSIGNED -> shift(SHR, i);
            case REMAINDER -> remainder(i);
            case SIGN_EXTEND -> asm.direct(WIDE, 0x63, i.d, i.a);
            case FLOAT_ADD -> floating(0x0F58, true, i);
            case FLOAT_SUBTRACT -> floating(0x0F5C, false, i);
            case FLOAT_MULTIPLY -> floating(0x0F59, true, i);
            case FLOAT_DIVIDE -> floating(0x0F5E, false, i);
            case FLOAT_SQRT -> {
                // These write half a register; copying first ends the dependence on what it held.
                move(i.d, i.a);
                asm.direct(PREFIX_F2, 0x0F51, i.d, i.d);
            }
            case FLOAT_FLOOR -> round(i, 0b1001);
            case FLOAT_CEIL -> round(i, 0b1010);
            case FLOAT_ABS -> changeSign(i, 6);
            case FLOAT_NEGATE -> changeSign(i, 7);
            case INT_TO_FLOAT -> {
                constant(i.d, 0);
                asm.direct(PREFIX_F2 | WIDE, 0x0F2A, i.d, i.a);
            }
            case FLOAT_TO_INT, FLOAT_TO_INT_IF_IN_RANGE -> asm.direct(PREFIX_F2 | WIDE, 0x0F2C, i.d, i.a);
            case BRANCH -> asm.jump(compare(i), i.label);
            case SET -> {
                asm.direct(BYTE, 0x0F90 | compare(i), 0, SCRATCH);
                asm.direct(BYTE, 0x0FB6, i.d, SCRATCH);
            }
            case INCREMENT -> access(PLAIN, 0xFF, 0, i);
            case DECREMENT_JUMP_IF_ZERO -> {
                access(PLAIN, 0xFF, 1, i);
                asm.jump(ZERO, i.label);
            }
            case COMPARE_AND_SWAP -> {
                access(WIDE, LEA, SCRATCH, i);
                exchange(RAX, i.d);
                asm.memory(LOCK | WIDE, 0x0FB1, i.b == RAX ? i.d : i.b, SCRATCH, NONE, 1, 0);
                exchange(RAX, i.d);
            }
            case JUMP_INDIRECT -> access(PLAIN, 0xFF, 4, i);
            case CALL_HELPER -> access(PLAIN, 0xFF, 2, i);
            case RETURN_FROM_HELPER -> asm.emit(RET);
            case CALL -> asm.direct(PLAIN, 0xFF, 2, i.a);
            case SAVE_RETURN_ADDRESS -> access(PLAIN, 0x8F, 0, i);
            case RETURN -> {
                // A real return, so that the processor predicts it from the call.
                access(PLAIN, 0xFF, 6, i);
                asm.emit(RET);
            }
            case ENTER_FROM_C -> {
                for (int register : X64Backend.CALLEE_SAVED) {
                    asm.withRegister(PLAIN, PUSH, register);
                }
                move(X64Backend.CONTEXT, X64Backend.RDI);
            }
            case RETURN_TO_C -> {
                constant(RAX, i.immediate);
                for (int register : X64Backend.CALLEE_SAVED.reversed()) {
                    asm.withRegister(PLAIN, POP, register);
                }
                asm.emit(RET);
            }
        }
    }

    private static boolean fitsInt(long value) {
        return value == (int) value;
    }

    private void access(int form, int opcode, int reg, Instruction i) {
        asm.memory(form, opcode, reg, i.a, i.index, i.width, i.offset);
    }

    private void move(int to, int from) {
        if (to == from) {
            return;
        }
        if (Registers.isFloat(to) && Registers.isFloat(from)) {
            asm.direct(PLAIN, 0x0F28, to, from);
        } else if (Registers.isFloat(to)) {
            asm.direct(PREFIX_66 | WIDE, 0x0F6E, to, from);
        } else if (Registers.isFloat(from)) {
            asm.direct(PREFIX_66 | WIDE, 0x0F7E, from, to);
        } else {
            asm.direct(WIDE, MOV_STORE, from, to);
        }
    }

    private void exchange(int a, int b) {
        if (a != b) {
            asm.direct(WIDE, 0x87, a, b);
        }
    }

    private void constant(int to, long bits) {
        if (Registers.isFloat(to)) {
            if (bits == 0) {
                asm.direct(PLAIN, 0x0F57, to, to);
            } else {
                asm.literal(PREFIX_F2, MOVSD_LOAD, to, bits);
            }
        } else if (bits >>> Integer.SIZE == 0) {
            asm.withRegister(PLAIN, 0xB8, to);
            asm.emit(bits, Integer.BYTES);
        } else if (fitsInt(bits)) {
            asm.direct(WIDE, 0xC7, 0, to);
            asm.emit(bits, Integer.BYTES);
        } else {
            asm.withRegister(WIDE, 0xB8, to);
            asm.emit(bits, Long.BYTES);
        }
    }

    private void load(Instruction i) {
        if (Registers.isFloat(i.d)) {
            access(PREFIX_F2, MOVSD_LOAD, i.d, i);
        } else if (i.width == 1) {
            access(PLAIN, 0x0FB6, i.d, i);
        } else {
            access(WIDE, i.width == Long.BYTES ? MOV_LOAD : 0x63, i.d, i);
        }
    }

    private void store(Instruction i) {
        int form = i.width == Long.BYTES ? WIDE : PLAIN;
        if (i.b == NONE && fitsInt(i.immediate) && i.width > 1) {
            access(form, 0xC7, 0, i);
            asm.emit(i.immediate, Integer.BYTES);
            return;
        }
        int source = inRegister(i);
        if (Registers.isFloat(source)) {
            access(PREFIX_F2, 0x0F11, source, i);
        } else if (i.width == 1) {
            access(BYTE, 0x88, source, i);
        } else {
            access(form, MOV_STORE, source, i);
        }
    }

    /** The second operand, in the scratch register if it is an immediate. */
    private int inRegister(Instruction i) {
        if (i.b == NONE) {
            constant(SCRATCH, i.immediate);
        }
        return i.b == NONE ? SCRATCH : i.b;
    }

    private void add(Instruction i) {
        if (i.d != i.a && i.d != i.b && (i.b != NONE || fitsInt(i.immediate))) {
            asm.memory(WIDE, LEA, i.d, i.a, i.b, 1, i.b == NONE ? (int) i.immediate : 0);
        } else {
            arithmetic(ADD, i);
        }
    }

    private void arithmetic(int operation, Instruction i) {
        int second = i.b;
        if (i.d == i.b && i.d != i.a) {
            if (operation != SUB) {
                apply(operation, i.d, i.a, 0);
                return;
            }
            move(SCRATCH, i.b);
            second = SCRATCH;
        }
        move(i.d, i.a);
        apply(operation, i.d, second, i.immediate);
    }

    private void apply(int operation, int target, int source, long immediate) {
        if (source != NONE) {
            asm.direct(WIDE, operation << 3 | 1, source, target);
        } else if (fitsInt(immediate)) {
            boolean small = immediate == (byte) immediate;
            asm.direct(WIDE, small ? 0x83 : 0x81, operation, target);
            asm.emit(immediate, small ? 1 : Integer.BYTES);
        } else {
            asm.literal(WIDE, operation << 3 | 3, target, immediate);
        }
    }

    private void multiply(Instruction i) {
        if (i.b == NONE && fitsInt(i.immediate)) {
            asm.direct(WIDE, 0x69, i.d, i.a);
            asm.emit(i.immediate, Integer.BYTES);
        } else if (i.d == i.b) {
            asm.direct(WIDE, IMUL, i.d, i.a);
        } else {
            move(i.d, i.a);
            asm.direct(WIDE, IMUL, i.d, inRegister(i));
        }
    }

    private void shift(int operation, Instruction i) {
        if (i.b == NONE) {
            move(i.d, i.a);
            asm.direct(WIDE, 0xC1, operation, i.d);
            asm.emit((int) i.immediate & (Long.SIZE - 1));
            return;
        }
        move(SCRATCH, i.a);
        exchange(RCX, i.b);
        asm.direct(WIDE, 0xD3, operation, SCRATCH);
        exchange(RCX, i.b);
        move(i.d, SCRATCH);
    }

    private void remainder(Instruction i) {
        move(SCRATCH, inRegister(i));
        asm.withRegister(PLAIN, PUSH, RAX);
        asm.withRegister(PLAIN, PUSH, RDX);
        move(RAX, i.a);
        asm.withRegister(WIDE, 0x99, 0);
        asm.direct(WIDE, 0xF7, 7, SCRATCH);
        move(SCRATCH, RDX);
        asm.withRegister(PLAIN, POP, RDX);
        asm.withRegister(PLAIN, POP, RAX);
        move(i.d, SCRATCH);
    }

    private void floating(int opcode, boolean commutes, Instruction i) {
        int second = i.b;
        if (i.d == i.b && i.d != i.a) {
            if (commutes) {
                asm.direct(PREFIX_F2, opcode, i.d, i.a);
                return;
            }
            move(XMM15, i.b);
            second = XMM15;
        }
        move(i.d, i.a);
        if (second == NONE) {
            asm.literal(PREFIX_F2, opcode, i.d, i.immediate);
        } else {
            asm.direct(PREFIX_F2, opcode, i.d, second);
        }
    }

    private void round(Instruction i, int mode) {
        move(i.d, i.a);
        asm.direct(PREFIX_66, 0x0F3A0B, i.d, i.d);
        asm.emit(mode);
    }

    /** Resets or complements the top bit, by the extension of the bit-test opcode. */
    private void changeSign(Instruction i, int operation) {
        move(SCRATCH, i.a);
        asm.direct(WIDE, 0x0FBA, operation, SCRATCH);
        asm.emit(Long.SIZE - 1);
        move(i.d, SCRATCH);
    }

    /** Sets the flags, and returns the condition code to test. */
    private int compare(Instruction i) {
        boolean isFloat = Registers.isFloat(i.a);
        if (isFloat && i.b == NONE) {
            asm.literal(PREFIX_66, 0x0F2E, i.a, i.immediate);
        } else if (isFloat) {
            asm.direct(PREFIX_66, 0x0F2E, i.a, i.b);
        } else {
            apply(CMP, i.a, i.b, i.immediate);
        }
        return switch (i.condition) {
            case EQUAL -> 0x4;
            case NOT_EQUAL -> 0x5;
            case BELOW -> 0x2;
            case ABOVE_EQUAL -> 0x3;
            case BELOW_EQUAL -> 0x6;
            case ABOVE -> 0x7;
            case LESS -> isFloat ? 0x2 : 0xC;
            case GREATER_EQUAL -> isFloat ? 0x3 : 0xD;
            case LESS_EQUAL -> isFloat ? 0x6 : 0xE;
            case GREATER -> isFloat ? 0x7 : 0xF;
        };
    }
}
