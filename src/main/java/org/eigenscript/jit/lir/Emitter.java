package org.eigenscript.jit.lir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.heap.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Origin;
import org.jspecify.annotations.Nullable;

/** Builds a run of low-level instructions. */
final class Emitter {
    static final int NONE = Instruction.NONE;

    /** An address: a base register, an optional index register, and an offset. */
    record Address(int base, int index, int offset) {}

    final Registers registers;
    final BitSet floats = new BitSet();
    List<Instruction> code = new ArrayList<>();

    @Nullable
    Origin position;

    private int nextRegister;
    private int nextLabel;
    private int groupDepth;
    private boolean groupHasStarted;
    private boolean cold;

    Emitter(Registers registers, int firstFreeRegister) {
        this.registers = registers;
        nextRegister = firstFreeRegister;
    }

    int registerCount() {
        return nextRegister;
    }

    int newRegister() {
        return nextRegister++;
    }

    int newFloat() {
        floats.set(nextRegister);
        return nextRegister++;
    }

    int newLabel() {
        return nextLabel++;
    }

    /** Starts a group, inside which there may be labels and jumps. Groups may nest. */
    void begin() {
        groupHasStarted &= groupDepth++ > 0;
    }

    void end() {
        groupDepth--;
    }

    /** Sends what follows, until {@link #hot}, out of line. It must end in a jump. */
    void cold(int label) {
        cold = true;
        label(label);
    }

    void hot() {
        cold = false;
    }

    Instruction emit(LowOp op) {
        Instruction instruction = new Instruction(op);
        instruction.glued = groupDepth > 0 && groupHasStarted;
        instruction.cold = cold;
        instruction.position = position;
        groupHasStarted = true;
        code.add(instruction);
        return instruction;
    }

    static Address at(int base, int offset) {
        return new Address(base, NONE, offset);
    }

    Address inContext(int offset) {
        return at(registers.context(), offset);
    }

    Address inFrame(int offset) {
        return at(registers.frame(), offset);
    }

    Instruction access(LowOp op, int width, Address address) {
        Instruction instruction = emit(op);
        instruction.a = address.base();
        instruction.index = address.index();
        instruction.offset = address.offset();
        instruction.width = width;
        return instruction;
    }

    int load(int d, int width, Address address) {
        access(LowOp.LOAD, width, address).d = d;
        return d;
    }

    int load(int d, Address address) {
        return load(d, Long.BYTES, address);
    }

    Instruction store(int width, Address address, int value) {
        Instruction store = access(LowOp.STORE, width, address);
        store.b = value;
        return store;
    }

    Instruction store(Address address, int value) {
        return store(Long.BYTES, address, value);
    }

    Instruction storeImmediate(int width, Address address, long value) {
        Instruction store = access(LowOp.STORE, width, address);
        store.immediate = value;
        return store;
    }

    Instruction compute(LowOp op, int d, int a, int b, long immediate) {
        Instruction instruction = emit(op);
        instruction.d = d;
        instruction.a = a;
        instruction.b = b;
        instruction.immediate = immediate;
        return instruction;
    }

    int unary(LowOp op, int d, int a) {
        return compute(op, d, a, NONE, 0).d;
    }

    int binary(LowOp op, int d, int a, int b) {
        return compute(op, d, a, b, 0).d;
    }

    int immediate(LowOp op, int d, int a, long immediate) {
        return compute(op, d, a, NONE, immediate).d;
    }

    int constant(int d, long bits) {
        return immediate(LowOp.CONSTANT, d, NONE, bits);
    }

    int address(int d, int value) {
        return immediate(LowOp.AND, d, value, Value.ADDRESS_MASK);
    }

    int tag(int d, int value) {
        return immediate(LowOp.SHIFT_RIGHT_UNSIGNED, d, value, Value.TAG_SHIFT);
    }

    void label(int label) {
        emit(LowOp.LABEL).label = label;
    }

    void jump(int label) {
        emit(LowOp.JUMP).label = label;
    }

    Instruction branch(Condition condition, int a, int b, long immediate, int label) {
        Instruction branch = compute(LowOp.BRANCH, NONE, a, b, immediate);
        branch.condition = condition;
        branch.label = label;
        return branch;
    }

    Instruction jumpIf(int a, Condition condition, int b, int label) {
        return branch(condition, a, b, 0, label);
    }

    Instruction jumpIfImmediate(int a, Condition condition, long immediate, int label) {
        return branch(condition, a, NONE, immediate, label);
    }

    void jumpToStub(Stub stub) {
        access(LowOp.JUMP_INDIRECT, Long.BYTES, inContext(NativeContext.stub(stub)));
    }

    void callHelper(Stub helper) {
        access(LowOp.CALL_HELPER, Long.BYTES, inContext(NativeContext.stub(helper)));
    }
}
