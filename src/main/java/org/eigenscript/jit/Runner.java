package org.eigenscript.jit;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.interpreter.SlowPaths;
import org.eigenscript.vm.runtime.Calls;
import org.eigenscript.vm.runtime.VmThread;

/** Enters machine code and serves its exits, until the top frame is one for the interpreter. */
final class Runner {
    /** In place of an address: the interpreter takes over. */
    private static final long DONE = 0;

    private final Jit jit;

    Runner(Jit jit) {
        this.jit = jit;
    }

    /** Runs the top frame, which the interpreter set up, in some code. */
    void enter(VmThread thread, Code code) {
        run(thread, start(thread, code));
    }

    void resume(VmThread thread, long result) {
        run(thread, deliver(thread, result));
    }

    private static long start(VmThread thread, Code code) {
        code.linkage.introduce(thread.heap().context());
        CallFrame.setReturnAddress(thread.stack().top, code.linkage.address(Stub.RETURNED));
        return code.javaEntry;
    }

    private void run(VmThread thread, long first) {
        Linkage linkage = jit.queue.linkage();
        long context = thread.heap().context();
        boolean restoresRegisters = false;
        for (long target = first; target != DONE; ) {
            FrameStack stack = thread.stack();
            Memory.putLong(context + NativeContext.FRAME, stack.top);
            Memory.putLong(context + NativeContext.TARGET, target);
            if (jit.stress != null) {
                jit.stress.arm(context);
            }
            int exit = linkage.run(context, restoresRegisters);
            stack.top = Memory.getLong(context + NativeContext.FRAME);
            thread.nativeExits++;
            if (jit.log != null) {
                jit.log.exited(thread, exit);
            }
            restoresRegisters = exit == NativeContext.STOPPED;
            target = switch (exit) {
                case NativeContext.RETURNED -> deliver(thread, Memory.getLong(context + NativeContext.RESULT));
                case NativeContext.WAITING -> serve(thread, jit.sites.of(stack.top));
                case NativeContext.CALLING -> callForCaller(thread, stack.top + jit.sites.of(stack.top).stride);
                default -> stopped(thread, Memory.getInt(context + NativeContext.SITE));
            };
        }
    }

    /** Hands an owned result to whichever frame is now on top. */
    private long deliver(VmThread thread, long result) {
        long frame = thread.stack().top;
        if (!CallFrame.isNative(frame)) {
            thread.complete(result);
            return DONE;
        }
        Memory.putLong(thread.heap().context() + NativeContext.RESULT, result);
        return jit.sites.of(frame).resumeAddress;
    }

    private long serve(VmThread thread, Site site) {
        Site.Frame at = Objects.requireNonNull(site.frame);
        long window = thread.stack().top + site.stride;
        if (site.reason == Site.Reason.APPEND) {
            long left = Memory.getLong(window);
            long joined;
            try {
                joined = SlowPaths.append(thread, left, Memory.getLong(window + Long.BYTES));
            } finally {
                thread.heap().release(left);
            }
            return deliver(thread, joined);
        }
        if (Op.at(at.chunk.code, at.pc) != Op.CALL) {
            return deliver(thread, SlowPaths.run(thread, at.chunk, at.pc, window));
        }
        int count = site.detail - 1;
        long callee = Memory.getLong(CallFrame.register(window, count));
        return Value.isFunction(callee)
                ? call(thread, callee, window, count)
                : deliver(thread, Calls.callBuiltin(thread, callee, window, count));
    }

    private long callForCaller(VmThread thread, long window) {
        long function = CallFrame.function(window);
        return call(thread, function, window, Chunk.ofFunction(thread.heap().space(), function).arity);
    }

    private long call(VmThread thread, long function, long window, int count) {

        Chunk callee = Calls.push(thread, function, window, count, jit.inlinedFrames(thread.stack().top));
        if (thread.heap().isSafepointRequested()) {
            thread.safepoint();
        }
        callee.feedback.entries++;
        Code code = --callee.heat < 0 ? jit.codeForCall(thread, callee) : null;
        return code == null ? DONE : start(thread, code);
    }

    private long stopped(VmThread thread, int number) {
        Heap heap = thread.heap();
        FrameStack stack = thread.stack();
        Site site = jit.sites.get(number);
        CallFrame.setPc(stack.top, ~number);
        long argument = site.hasArgument() ? site.value(site.endOwned, stack.top, heap.context()) : Value.NULL;
        switch (site.reason) {
            case REFILL -> heap.refill(site.detail);
            case RETAIN -> heap.retain(argument);
            case RELEASE -> heap.release(argument);
            case RESERVE -> Lists.reserve(heap, argument, Lists.size(argument) + 1L);
            case POLL -> thread.safepoint();
            case SAMPLE -> Objects.requireNonNull(thread.vm().sampler).sample(thread);
            case GUARD -> {
                Code code = jit.sites.codeOf(stack.top);
                boolean isForced = jit.stress != null && jit.stress.hasStruck(heap.context());
                if (!isForced && Value.isDouble(argument) && Math.abs(Value.number(argument)) <= Value.CEILING) {
                    code.profile.chunk.feedback.hugeNumbers = true;
                    site.origin = null;
                }
                jit.materializeTop(thread, stack);
                jit.guardFailed(thread, code, site);
                return DONE;
            }
            case RUNTIME, APPEND, CALL -> throw new IllegalStateException("code does not stop at " + site.reason);
        }
        // While this thread stood at a safepoint, another may have discarded its code.
        return CallFrame.isNative(stack.top) ? site.resumeAddress : DONE;
    }
}
