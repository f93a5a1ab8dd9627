package org.eigenscript.jit.lir;

import org.eigenscript.heap.Context;
import org.eigenscript.heap.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.vm.CallFrame;

/** The machine code for {@link CallFrame}: its one init, split between caller and callee, and its one release. */
final class FrameCode {
    private FrameCode() {}

    /** A place in the next frame, which is also the window of a slow path. */
    static void storeOutgoing(Instruction store) {
        store.late = Instruction.Late.STRIDE_IN_OFFSET;
    }

    /**
     * The caller's half of the init. The callee's other registers need no nulls: its sites say which hold values.
     *
     * @param inlinedFrames how many frames of the caller's lie between its own and the callee's
     */
    static void initCallee(Lowering lowering, Node function, int inlinedFrames) {
        Emitter out = lowering.out;
        for (CallFrame.Field field : CallFrame.Field.values()) {
            Emitter.Address place = out.inFrame(field.offset);
            Instruction store = switch (field) {
                case FUNCTION -> lowering.store(field.bytes, place, function);
                case CALLER -> {
                    Instruction distance = out.storeImmediate(field.bytes, place, 0);
                    distance.late = Instruction.Late.STRIDE_IN_BOTH;
                    yield null;
                }
                case DEPTH -> {
                    int depth = out.load(out.newRegister(), field.bytes, place);
                    yield out.store(
                            field.bytes, place, out.immediate(LowOp.ADD, out.newRegister(), depth, inlinedFrames + 1));
                }
                // The callee saves its return address as it starts, and names a site whenever it stops.
                case RETURN, PC -> null;
            };
            if (store != null) {
                storeOutgoing(store);
            }
        }
    }

    /** Calls the code whose offset from {@link Stub#INTERPRET} is in a register. */
    static void call(Emitter out, int entry, Site site) {
        int base = out.load(out.newRegister(), out.inContext(NativeContext.stub(Stub.INTERPRET)));
        int target = out.binary(LowOp.ADD, out.newRegister(), entry, base);
        int frame = out.registers.frame();
        beginWait(out, site);
        out.compute(LowOp.ADD, frame, frame, Emitter.NONE, 0).late = Instruction.Late.STRIDE;
        out.unary(LowOp.CALL, Emitter.NONE, target);
        out.compute(LowOp.SUBTRACT, frame, frame, Emitter.NONE, 0).late = Instruction.Late.STRIDE;
        endWait(out, site);
    }

    /** @param shortcut the cell of a shortcut to try first, or 0 */
    static void waitForJava(Emitter out, Site site, long shortcut, long parameter) {
        beginWait(out, site);
        if (shortcut == 0) {
            out.jumpToStub(Stub.WAIT);
        } else {
            int result = out.registers.shortcutWindow();

            int declined = out.newLabel();
            out.compute(LowOp.ADD, result, out.registers.frame(), Emitter.NONE, 0).late = Instruction.Late.STRIDE;
            out.constant(out.registers.shortcutParameter(), parameter);
            out.access(
                    LowOp.CALL_HELPER,
                    Long.BYTES,
                    Emitter.at(out.constant(out.registers.general().get(2), shortcut), 0));
            out.jumpIfImmediate(result, Condition.EQUAL, Value.UNBOUND, declined);
            out.cold(declined);
            out.jumpToStub(Stub.WAIT);
            out.hot();
        }
        endWait(out, site);
    }

    private static void beginWait(Emitter out, Site site) {
        out.begin();
        Instruction mark = out.storeImmediate(CallFrame.Field.PC.bytes, out.inFrame(CallFrame.Field.PC.offset), 0);
        mark.late = Instruction.Late.SITE;
        mark.site = site;
        mark.isCall = true;
    }

    private static void endWait(Emitter out, Site site) {
        site.resumeLabel = out.newLabel();
        out.label(site.resumeLabel);
        out.end();
    }

    static void saveReturnAddress(Emitter out) {
        out.access(LowOp.SAVE_RETURN_ADDRESS, Long.BYTES, out.inFrame(CallFrame.Field.RETURN.offset));
    }

    /** The callee's half of the init: it takes the frame only if that fits in the stack and under the depth limit. */
    static void enter(Emitter out, int inlinedFrames) {
        int decline = out.newLabel();
        out.begin();
        saveReturnAddress(out);
        Instruction end = out.compute(LowOp.ADD, out.newRegister(), out.registers.frame(), Emitter.NONE, 0);
        end.late = Instruction.Late.EXTENT;
        out.jumpIf(end.d, Condition.ABOVE, out.load(out.newRegister(), out.inContext(Context.STACK_LIMIT)), decline);
        int depth = out.load(end.d, CallFrame.Field.DEPTH.bytes, out.inFrame(CallFrame.Field.DEPTH.offset));
        out.jumpIfImmediate(depth, Condition.GREATER, CallFrame.MAX_DEPTH - inlinedFrames, decline);
        out.cold(decline);
        out.jumpToStub(Stub.DECLINE);
        out.hot();
        out.end();
    }

    /** The release. Whatever the frame owned has been released by now, each value after its last use. */
    static void leave(Emitter out, int result) {
        out.unary(LowOp.MOVE, out.registers.result(), result);
        out.access(LowOp.RETURN, Long.BYTES, out.inFrame(CallFrame.Field.RETURN.offset));
    }

    /** Makes the caller the top frame, where no code of the caller's is there to do it. */
    static void popToCaller(Emitter out, int temporary) {
        out.load(temporary, CallFrame.Field.CALLER.bytes, out.inFrame(CallFrame.Field.CALLER.offset));
        out.binary(LowOp.SUBTRACT, out.registers.frame(), out.registers.frame(), temporary);
    }
}
