package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.Registers;

/** Low-level instructions that a test writes out for a back end. */
final class LowCode {
    final Registers registers;

    private final Backend backend;
    private final List<Instruction> code = new ArrayList<>();

    LowCode(Backend backend) {
        this.backend = backend;
        registers = backend.registers();
    }

    /** The general registers, then the floating-point ones. */
    List<Integer> allocatable() {
        List<Integer> all = new ArrayList<>(registers.general());
        all.addAll(registers.floats());
        return all;
    }

    Instruction add(Instruction instruction) {
        code.add(instruction);
        return instruction;
    }

    Instruction add(LowOp op) {
        return add(new Instruction(op));
    }

    Instruction inContext(LowOp op, int offset) {
        Instruction access = add(op);
        access.a = registers.context();
        access.offset = offset;
        return access;
    }

    void constant(int register, long bits) {
        Instruction constant = add(LowOp.CONSTANT);
        constant.d = register;
        constant.immediate = bits;
    }

    byte[] encode() {
        Backend.Encoder encoder = backend.newEncoder();
        code.forEach(encoder::encode);
        return encoder.finish();
    }
}
