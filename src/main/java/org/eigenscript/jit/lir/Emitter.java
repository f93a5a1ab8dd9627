package org.eigenscript.jit.lir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Origin;
import org.jspecify.annotations.Nullable;

/** Builds a run of low-level instructions. */
public final class Emitter {
    public static final int NONE = Instruction.NONE;

    /** An address: a base register, an optional index register, and an offset. */
    public record Address(int base, int index, int offset) {}

    public final Registers registers;
    public final BitSet floats = new BitSet();
    public List<Instruction> code = new ArrayList<>();

    public @Nullable Origin position;

    /** The register from which spilled values are addressed. */
    public int spillBase;

    private int nextRegister;
    private int nextLabel;
    private int groupDepth;
    private boolean groupHasStarted;
    private boolean cold;

    public Emitter(Registers registers, int firstFreeRegister) {
        this.registers = registers;
        nextRegister = firstFreeRegister;
        spillBase = registers.frame();
    }

    public int registerCount() {
        return nextRegister;
    }

    public int newRegister() {
        return nextRegister++;
    }

    public int newFloat() {
        floats.set(nextRegister);
        return nextRegister++;
    }

    public int newLabel() {
        return nextLabel++;
    }

    /** Starts a group, inside which there may be labels and jumps. Groups may nest. */
    public void begin() {
        groupHasStarted &= groupDepth++ > 0;
    }

    public void end() {
        groupDepth--;
    }

    /** Sends what follows, until {@link #hot}, out of line. It must end in a jump. */
    public void cold(int label) {
        cold = true;
        label(label);
    }

    public void hot() {
        cold = false;
    }

    public Instruction emit(LowOp op) {
        Instruction instruction = new Instruction(op);
        instruction.glued = groupDepth > 0 && groupHasStarted;
        instruction.cold = cold;
        instruction.position = position;
        groupHasStarted = true;
        code.add(instruction);
        return instruction;
    }

    public static Address at(int base, int offset) {
        return new Address(base, NONE, offset);
    }

    public Address inContext(int offset) {
        return at(registers.context(), offset);
    }

    public Address inFrame(int offset) {
        return at(registers.frame(), offset);
    }

    public Address inSpills(int offset) {
        return at(spillBase, offset);
    }

    public Instruction access(LowOp op, int width, Address address) {
        Instruction instruction = emit(op);
        instruction.a = address.base();
        instruction.index = address.index();
        instruction.offset = address.offset();
        instruction.width = width;
        return instruction;
    }

    public int load(int d, int width, Address address) {
        access(LowOp.LOAD, width, address).d = d;
        return d;
    }

    public int load(int d, Address address) {
        return load(d, Long.BYTES, address);
    }

    public Instruction store(int width, Address address, int value) {
        Instruction store = access(LowOp.STORE, width, address);
        store.b = value;
        return store;
    }

    public Instruction store(Address address, int value) {
        return store(Long.BYTES, address, value);
    }

    public Instruction storeImmediate(int width, Address address, long value) {
        Instruction store = access(LowOp.STORE, width, address);
        store.immediate = value;
        return store;
    }

    public Instruction compute(LowOp op, int d, int a, int b, long immediate) {
        Instruction instruction = emit(op);
        instruction.d = d;
        instruction.a = a;
        instruction.b = b;
        instruction.immediate = immediate;
        return instruction;
    }

    public int unary(LowOp op, int d, int a) {
        return compute(op, d, a, NONE, 0).d;
    }

    public int binary(LowOp op, int d, int a, int b) {
        return compute(op, d, a, b, 0).d;
    }

    public int immediate(LowOp op, int d, int a, long immediate) {
        return compute(op, d, a, NONE, immediate).d;
    }

    public int constant(int d, long bits) {
        return immediate(LowOp.CONSTANT, d, NONE, bits);
    }

    public int address(int d, int value) {
        return immediate(LowOp.AND, d, value, Value.ADDRESS_MASK);
    }

    public int tag(int d, int value) {
        return immediate(LowOp.SHIFT_RIGHT_UNSIGNED, d, value, Value.TAG_SHIFT);
    }

    public void label(int label) {
        emit(LowOp.LABEL).label = label;
    }

    public void jump(int label) {
        emit(LowOp.JUMP).label = label;
    }

    public Instruction branch(Condition condition, int a, int b, long immediate, int label) {
        Instruction branch = compute(LowOp.BRANCH, NONE, a, b, immediate);
        branch.condition = condition;
        branch.label = label;
        return branch;
    }

    public Instruction jumpIf(int a, Condition condition, int b, int label) {
        return branch(condition, a, b, 0, label);
    }

    public Instruction jumpIfImmediate(int a, Condition condition, long immediate, int label) {
        return branch(condition, a, NONE, immediate, label);
    }

    public void jumpToStub(Stub stub) {
        access(LowOp.JUMP_INDIRECT, Long.BYTES, inContext(NativeContext.stub(stub)));
    }

    public void callHelper(Stub helper) {
        access(LowOp.CALL_HELPER, Long.BYTES, inContext(NativeContext.stub(helper)));
    }
}
