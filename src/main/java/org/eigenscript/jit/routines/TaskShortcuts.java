package org.eigenscript.jit.routines;

import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.ir.Condition;
import org.eigenscript.jit.lir.Emitter;
import org.eigenscript.jit.lir.Instruction;
import org.eigenscript.jit.lir.LowOp;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.Turns;

/** The switch from one task to the next. */
final class TaskShortcuts {
    private TaskShortcuts() {}

    /** Returns to where the next task of the ring of {@link Turns} has stopped. Without a ring, or if a safepoint is wanted, it waits for Java. */
    static void yieldTurn(ShortcutCode code) {
        Emitter out = code.out;
        int own = code.register();
        int next = code.register();
        int limit = code.register();
        int toJava = out.newLabel();
        Emitter.Address resume = out.inContext(NativeContext.SPARE);
        out.access(LowOp.SAVE_RETURN_ADDRESS, Long.BYTES, resume);
        out.jumpIfImmediate(out.load(own, out.inContext(Context.TURN)), Condition.EQUAL, 0, toJava);
        out.jumpIfImmediate(out.load(limit, out.inContext(Context.STACK_LIMIT)), Condition.EQUAL, 0, toJava);
        out.store(Emitter.at(own, Turns.TOP), out.registers.frame());
        out.store(Emitter.at(own, Turns.STACK_END), limit);
        out.store(Emitter.at(own, Turns.RESUME), out.load(code.a, resume));
        out.store(Emitter.at(own, Turns.UNOBSERVED), out.load(code.a, out.inContext(Context.UNOBSERVED)));

        out.store(out.inContext(Context.TURN), out.load(next, Emitter.at(own, Turns.NEXT)));
        Emitter.Address switches = out.inContext(Context.SWITCHES);
        out.store(switches, out.immediate(LowOp.ADD, code.a, out.load(code.a, switches), 1));
        out.store(out.inContext(Context.UNOBSERVED), out.load(code.a, Emitter.at(next, Turns.UNOBSERVED)));
        // Another thread may ask for a safepoint at this moment, and that must not be lost.
        int end = out.load(code.b, Emitter.at(next, Turns.STACK_END));
        Instruction swap = out.access(LowOp.COMPARE_AND_SWAP, Long.BYTES, out.inContext(Context.STACK_LIMIT));
        swap.b = end;
        swap.d = limit;
        out.load(out.registers.frame(), Emitter.at(next, Turns.TOP));
        out.constant(out.registers.result(), Value.NULL);
        out.access(LowOp.RETURN, Long.BYTES, Emitter.at(next, Turns.RESUME));

        out.label(toJava);
        out.jumpToStub(Stub.WAIT);
    }
}
