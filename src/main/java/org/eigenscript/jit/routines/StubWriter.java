package org.eigenscript.jit.routines;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.CommonConstants;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Registers;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.jit.lower.FrameCode;

/** Writes the {@link Stub}s and the {@link Shortcut}s, on physical registers. */
public final class StubWriter {
    private final Emitter out;
    private final Registers registers;

    private StubWriter(Registers registers) {
        this.registers = registers;
        out = new Emitter(registers, Registers.COUNT);
    }

    /** Encodes them all, and notes where each begins: the stubs in their order, and then the shortcuts. */
    public static byte[] assemble(Backend backend, boolean checksHeap, List<Integer> offsets) {
        StubWriter stubs = new StubWriter(backend.registers());
        List<Integer> labels = new ArrayList<>();
        for (Stub stub : Stub.values()) {
            labels.add(stubs.begin());
            stubs.write(stub, checksHeap);
        }
        for (Shortcut shortcut : Shortcut.values()) {
            labels.add(stubs.begin());
            ShortcutCode.write(stubs.out, checksHeap, shortcut);
        }
        Backend.Encoder encoder = backend.newEncoder();
        for (Instruction instruction : stubs.out.code) {
            encoder.encode(CommonConstants.use(instruction, stubs.registers));
        }
        byte[] code = encoder.finish();
        for (int label : labels) {
            offsets.add(encoder.offsetOf(label));
        }
        return code;
    }

    private int begin() {
        int label = out.newLabel();
        out.emit(LowOp.LOOP_LABEL).label = label;
        return label;
    }

    /** A C function that adds one to the word at an address. */
    public static byte[] counter(Backend backend, long address) {
        Emitter out = new Emitter(backend.registers(), Registers.COUNT);
        int count = out.registers.result();
        out.emit(LowOp.ENTER_FROM_C);
        Emitter.Address word = Emitter.at(out.constant(out.registers.frame(), address), 0);
        out.store(word, out.immediate(LowOp.ADD, count, out.load(count, word), 1));
        out.emit(LowOp.RETURN_TO_C);
        Backend.Encoder encoder = backend.newEncoder();
        for (Instruction instruction : out.code) {
            encoder.encode(instruction);
        }
        return encoder.finish();
    }

    private void write(Stub stub, boolean checksHeap) {
        int temporary = registers.general().get(1);
        switch (stub) {
            case ENTER, REENTER -> {
                out.emit(LowOp.ENTER_FROM_C);
                CommonConstants.load(out);
                out.load(registers.frame(), out.inContext(NativeContext.FRAME));
                if (stub == Stub.ENTER) {
                    out.load(registers.result(), out.inContext(NativeContext.RESULT));
                    out.load(registers.position(), out.inContext(NativeContext.POSITION));
                } else {
                    for (int register : allocatable()) {
                        out.load(register, out.inContext(NativeContext.register(register)));
                    }
                }
                out.access(LowOp.JUMP_INDIRECT, Long.BYTES, out.inContext(NativeContext.TARGET));
            }
            case INTERPRET, DECLINE -> {
                if (stub == Stub.INTERPRET) {
                    int decline = out.newLabel();
                    FrameCode.enterInterpreted(out, decline);
                    out.label(decline);
                }
                FrameCode.popToCaller(out, temporary);
                exit(NativeContext.CALLING);
            }
            case RETURNED -> {
                out.store(out.inContext(NativeContext.RESULT), registers.result());
                FrameCode.popToCaller(out, temporary);
                exit(NativeContext.RETURNED);
            }
            case BUILTIN -> {
                FrameCode.saveReturnAddress(out);
                exit(NativeContext.CALLING_BUILTIN);
            }
            case WAIT -> exit(NativeContext.WAITING);
            case MISS -> {
                out.store(out.inContext(NativeContext.POSITION), registers.position());
                exit(NativeContext.MISSED);
            }
            case STOP -> {
                for (int register : allocatable()) {
                    out.store(out.inContext(NativeContext.register(register)), register);
                }
                exit(NativeContext.STOPPED);
            }
            case FREE, FREE_TESTED -> new FreeHelper(out, checksHeap, stub == Stub.FREE_TESTED).write();
            case COLLECT, COLLECT_TESTED -> new CollectorRoutine(out, checksHeap, stub == Stub.COLLECT_TESTED).write();
            case SAME_BYTES -> new StringHelpers(out).sameBytes();
            case FIND_KEY -> new StringHelpers(out).findKey();
            case GROW -> GrowHelper.write(out);
        }
    }

    private List<Integer> allocatable() {
        List<Integer> all = new ArrayList<>(registers.general());
        all.addAll(registers.floats());
        return all;
    }

    private void exit(int code) {
        out.store(out.inContext(NativeContext.FRAME), registers.frame());
        out.emit(LowOp.RETURN_TO_C).immediate = code;
    }
}
