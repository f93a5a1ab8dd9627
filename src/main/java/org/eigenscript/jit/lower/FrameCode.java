package org.eigenscript.jit.lower;

import java.util.List;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Types;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.ir.Node;
import org.eigenscript.jit.ir.Shortcut;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.CallFrame;
import org.jspecify.annotations.Nullable;

/** The machine code for {@link CallFrame}: its one init, split between caller and callee, and its one release. */
public final class FrameCode {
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
                case RETURN, POSITION, PC -> null;
            };
            if (store != null) {
                storeOutgoing(store);
            }
        }
    }

    /** The same half for an interpreted caller, which also notes where it waits. All but the emitter are registers. */
    static void initCallee(Emitter out, int next, int stride, int function, int position, int pc) {
        for (CallFrame.Field field : CallFrame.Field.values()) {
            Emitter.Address own = out.inFrame(field.offset);
            Emitter.Address callees = Emitter.at(next, field.offset);
            switch (field) {
                case FUNCTION -> out.store(field.bytes, callees, function);
                case CALLER -> out.store(field.bytes, callees, stride);
                case DEPTH -> {
                    int depth = out.load(out.newRegister(), field.bytes, own);
                    out.store(field.bytes, callees, out.immediate(LowOp.ADD, out.newRegister(), depth, 1));
                }
                case POSITION -> out.store(field.bytes, own, position);
                case PC -> out.store(field.bytes, own, pc);
                case RETURN -> {}
            }
        }
    }

    /** For {@link Stub#BUILTIN}, whose frame runs no instructions. */
    static void passCount(Emitter out, int next, int count) {
        out.storeImmediate(CallFrame.Field.PC.bytes, Emitter.at(next, CallFrame.Field.PC.offset), count);
    }

    /** The code that a call of the chunk at an address enters. */
    static int entryOf(Emitter out, int chunk) {
        int entry = out.load(out.newRegister(), Emitter.at(chunk, ChunkObjects.ENTRY));
        int base = out.load(out.newRegister(), out.inContext(NativeContext.stub(Stub.INTERPRET)));
        return out.binary(LowOp.ADD, out.newRegister(), entry, base);
    }

    /** Has the interpreter call some code, and find its own frame and place again. */
    static void callFromHandler(Emitter out, int target, int next, int position) {
        out.begin();
        out.compute(LowOp.MOVE, out.registers.frame(), next, Emitter.NONE, 0).isCall = true;
        out.unary(LowOp.CALL, Emitter.NONE, target);
        popToCaller(out, position);
        out.load(position, out.inFrame(CallFrame.Field.POSITION.offset));
        out.end();
    }

    /** The address of the running frame's chunk. */
    private static int chunk(Emitter out, int d) {
        out.address(d, out.load(d, out.inFrame(CallFrame.Field.FUNCTION.offset)));
        return out.address(d, out.load(d, Emitter.at(d, Functions.CHUNK)));
    }

    /** The callee's half of the init for an interpreted frame, on physical registers. It ends in the first handler. */
    public static void enterInterpreted(Emitter out, int decline) {
        List<Integer> general = out.registers.general();
        int a = general.get(1);
        int b = general.get(2);
        int position = out.registers.position();
        saveReturnAddress(out);
        int chunk = chunk(out, general.get(0));
        out.jumpIfImmediate(out.load(position, Emitter.at(chunk, ChunkObjects.IMAGE)), Condition.EQUAL, 0, decline);
        out.emit(LowOp.ORDER_LOADS);
        out.binary(
                LowOp.ADD,
                a,
                out.load(a, Integer.BYTES, Emitter.at(chunk, ChunkObjects.EXTENT)),
                out.registers.frame());
        out.jumpIf(a, Condition.ABOVE, out.load(b, out.inContext(Context.STACK_LIMIT)), decline);
        out.load(a, CallFrame.Field.DEPTH.bytes, out.inFrame(CallFrame.Field.DEPTH.offset));
        out.jumpIfImmediate(a, Condition.GREATER, CallFrame.MAX_DEPTH, decline);
        spendHeat(out, chunk, a, decline);
        out.access(LowOp.INCREMENT, Integer.BYTES, Emitter.at(chunk, ChunkObjects.CALLS));

        int index = out.load(a, Integer.BYTES, Emitter.at(chunk, ChunkObjects.ARITY));
        int end = out.load(b, Integer.BYTES, Emitter.at(chunk, ChunkObjects.REGISTERS));
        int nothing = out.constant(chunk, Value.NULL);
        int loop = out.newLabel();
        // What it writes past the last register lies in the next frame's fields.
        int step = CallFrame.HEADER_BYTES / Long.BYTES;
        out.label(loop);
        for (int i = 0; i < step; i++) {
            out.store(new Emitter.Address(out.registers.frame(), index, Operand.register(i)), nothing);
        }
        out.jumpIf(out.immediate(LowOp.ADD, index, index, step), Condition.LESS, end, loop);
        out.access(LowOp.JUMP_INDIRECT, Long.BYTES, Emitter.at(position, 0));
    }

    /** As {@link ChunkObjects#spendHeat}. Returns the jump that is taken if it has run out. */
    static Instruction spendHeat(Emitter out, int chunk, int heat, int spent) {
        Emitter.Address place = Emitter.at(chunk, ChunkObjects.HEAT);
        Instruction jump = out.jumpIfImmediate(out.load(heat, Integer.BYTES, place), Condition.LESS_EQUAL, 0, spent);
        out.store(Integer.BYTES, place, out.immediate(LowOp.SUBTRACT, heat, heat, 1));
        return jump;
    }

    /** The release of an interpreted frame, which owns every register but its parameters. */
    static void leaveInterpreted(Lowering lowering, int result) {
        Emitter out = lowering.out;
        int loop = out.newLabel();
        int done = out.newLabel();
        out.begin();
        int chunk = chunk(out, out.newRegister());
        int index = out.load(out.newRegister(), Integer.BYTES, Emitter.at(chunk, ChunkObjects.ARITY));
        int end = out.load(chunk, Integer.BYTES, Emitter.at(chunk, ChunkObjects.REGISTERS));
        out.label(loop);
        out.jumpIf(index, Condition.GREATER_EQUAL, end, done);
        int held = out.load(out.newRegister(), new Emitter.Address(out.registers.frame(), index, 0));
        out.immediate(LowOp.ADD, index, index, 1);
        out.jumpIfImmediate(held, Condition.BELOW, Value.FIRST_HEAP, loop);
        lowering.heap.release(held, Types.HEAP);
        out.jump(loop);
        out.label(done);
        out.end();
        leave(out, result);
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

    /** Tries a shortcut first, if there is one. */
    static void waitForJava(Emitter out, Site site, @Nullable Shortcut shortcut, long parameter) {
        beginWait(out, site);
        if (shortcut == null) {
            out.jumpToStub(Stub.WAIT);
        } else if (shortcut == Shortcut.YIELD) {
            out.unary(
                    LowOp.CALL,
                    Emitter.NONE,
                    out.load(out.registers.result(), out.inContext(NativeContext.shortcut(shortcut))));
        } else {
            int result = out.registers.shortcutWindow();

            int declined = out.newLabel();
            out.compute(LowOp.ADD, result, out.registers.frame(), Emitter.NONE, 0).late = Instruction.Late.STRIDE;
            out.constant(out.registers.shortcutParameter(), parameter);
            out.access(LowOp.CALL_HELPER, Long.BYTES, out.inContext(NativeContext.shortcut(shortcut)));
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

    public static void saveReturnAddress(Emitter out) {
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
    public static void popToCaller(Emitter out, int temporary) {
        out.load(temporary, CallFrame.Field.CALLER.bytes, out.inFrame(CallFrame.Field.CALLER.offset));
        out.binary(LowOp.SUBTRACT, out.registers.frame(), out.registers.frame(), temporary);
    }
}
