package org.eigenscript.jit;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Feedback;
import org.eigenscript.bytecode.Magnitude;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.ChunkObjects;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.alloc.Context;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.Value;
import org.eigenscript.jit.handlers.Handlers;
import org.eigenscript.jit.handlers.Image;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lir.Stub;
import org.eigenscript.observer.Observer;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;
import org.eigenscript.vm.interpreter.SlowPaths;
import org.eigenscript.vm.runtime.Calls;
import org.eigenscript.vm.runtime.Unwinder;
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

    /** Has the machine-code interpreter run the top frame from a pc. Returns false if that instruction is Java's. */
    boolean interpret(VmThread thread, Chunk chunk, int pc) {
        long handler = handlerAt(thread, chunk, pc);
        if (handler != DONE) {
            run(thread, handler);
        }
        return handler != DONE;
    }

    /** Gets the interpreter ready to start at a pc of the top frame. */
    private long handlerAt(VmThread thread, Chunk chunk, int pc) {
        Profile profile = jit.profile(chunk);
        long handler = jit.machine.handler(profile, pc);
        if (handler != DONE) {
            long frame = thread.stack().top;
            CallFrame.setPc(frame, pc);
            prepare(thread, frame);
            Memory.putLong(
                    thread.heap().context() + NativeContext.POSITION,
                    Objects.requireNonNull(profile.image).position(pc));
        }
        return handler;
    }

    /** A frame that Java has pushed returns to Java. */
    private void prepare(VmThread thread, long frame) {
        if (!Linkage.isIntroduced(thread.heap().context())) {
            jit.machine.linkage().introduce(thread.heap().context(), Strings.shortStrings(thread.heap()));
        }
        if (CallFrame.returnAddress(frame) == 0) {
            CallFrame.setReturnAddress(frame, jit.machine.linkage().address(Stub.RETURNED));
        }
    }

    void resume(VmThread thread, long result) {
        run(thread, deliver(thread, result));
    }

    private long start(VmThread thread, Code code) {
        prepare(thread, thread.stack().top);
        return code.javaEntry;
    }

    private void run(VmThread thread, long first) {
        Linkage linkage = jit.machine.linkage();
        long context = thread.heap().context();
        boolean restoresRegisters = false;
        for (long target = first; target != DONE; ) {
            Memory.putLong(context + NativeContext.FRAME, thread.stack().top);
            Memory.putLong(context + NativeContext.TARGET, target);
            if (jit.stress != null) {
                jit.stress.arm(context);
            }
            int exit = linkage.run(context, restoresRegisters);
            if (Memory.getLong(context + Context.SWITCHES) != 0) {
                Objects.requireNonNull(thread.scheduler).catchUp();
            }
            FrameStack stack = thread.stack();
            stack.top = Memory.getLong(context + NativeContext.FRAME);
            thread.nativeExits++;
            Observer.ownLast(thread.heap());
            if (exit == NativeContext.CALLING_BUILTIN) {
                restoresRegisters = false;
                target = callForHandler(thread, linkage);
                continue;
            }
            if (jit.log != null) {
                jit.log.exited(thread, exit);
            }
            restoresRegisters = exit == NativeContext.STOPPED;
            target = switch (exit) {
                case NativeContext.RETURNED -> deliver(thread, Memory.getLong(context + NativeContext.RESULT));
                case NativeContext.WAITING -> serve(thread, jit.sites.of(stack.top));
                case NativeContext.MISSED -> missed(thread, Memory.getLong(context + NativeContext.POSITION));
                // An interpreted caller has changed nothing yet, so Java runs its whole instruction.
                case NativeContext.CALLING ->
                    CallFrame.isNative(stack.top)
                            ? callForCaller(thread, stack.top + jit.sites.of(stack.top).stride)
                            : DONE;
                default -> {
                    int site = Memory.getInt(context + NativeContext.SITE);
                    yield site < 0 ? countForHandler(thread.heap(), linkage.handlers(), ~site) : stopped(thread, site);
                }
            };
        }
    }

    /**
     * The top frame only holds a builtin's arguments. The handler goes on where it stands, unless script code may have taken
     * that frame's place, or its set of handlers has been given up meanwhile.
     */
    private long callForHandler(VmThread thread, Linkage linkage) {
        FrameStack stack = thread.stack();
        long window = stack.top;
        long callee = CallFrame.function(window);
        long resumption = CallFrame.returnAddress(window);
        Handlers handlers = linkage.handlers();
        stack.top = CallFrame.caller(window);
        if (jit.log != null) {
            jit.log.missed(thread.chunkOf(stack.top), CallFrame.pc(stack.top));
        }
        if (callee == jit.throwBuiltin() || thread.vm().builtins.callsBack(Value.builtinId(callee))) {
            jit.noteSlowStep();
            return callBuiltin(thread, callee, window, CallFrame.pc(window));
        }
        long result = Calls.callBuiltin(thread, callee, window, CallFrame.pc(window));
        if (linkage.handlers() != handlers) {
            return deliver(thread, result);
        }
        Memory.putLong(thread.heap().context() + NativeContext.RESULT, result);
        stack.top = window;
        return resumption;
    }

    /** Goes on in machine code if the instruction gets a handler that it did not have. */
    private long missed(VmThread thread, long position) {
        long frame = thread.stack().top;
        Chunk chunk = thread.chunkOf(frame);
        Image image = Objects.requireNonNull(jit.profile(chunk).image);
        int pc = image.pc(position);
        jit.noteSlowStep();
        CallFrame.setPc(frame, pc);
        long tried = image.handler(pc);
        long handler = jit.machine.refresh(image, pc);
        if (handler == tried && jit.log != null) {
            jit.log.missed(chunk, pc);
        }
        return handler == tried ? DONE : handlerAt(thread, chunk, pc);
    }

    /** Hands an owned result to whichever frame is now on top. */
    private long deliver(VmThread thread, long result) {
        long frame = thread.stack().top;
        if (!CallFrame.isNative(frame)) {
            thread.complete(result);
            return resumeTop(thread);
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
                : callBuiltin(thread, callee, window, count);
    }

    /** Unwinding the JVM's frames would cost several times as much as unwinding the script's, so a throw takes no exception. */
    private long callBuiltin(VmThread thread, long callee, long window, int count) {
        if (!Value.isBuiltin(callee) || callee != jit.throwBuiltin() || count != 1) {
            return deliver(thread, Calls.callBuiltin(thread, callee, window, count));
        }
        Raised error = Raised.of(thread.thrown(Memory.getLong(window)));
        if (!Unwinder.unwind(thread, error)) {
            throw error;
        }
        return resumeTop(thread);
    }

    private long resumeTop(VmThread thread) {
        long frame = thread.stack().top;
        return handlerAt(thread, thread.chunkOf(frame), CallFrame.pc(frame));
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
        Code code = ChunkObjects.countCall(callee.value) ? jit.codeForCall(thread, callee) : null;
        return code == null ? handlerAt(thread, callee, 0) : start(thread, code);
    }

    private static long countForHandler(Heap heap, Handlers handlers, int service) {
        long object = Memory.getLong(heap.context() + NativeContext.FIRST_ARGUMENT);
        if (handlers.changeOf(service) > 0) {
            heap.retain(object);
        } else {
            heap.release(object);
        }
        return handlers.addressAfter(service);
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
                    Feedback met = Objects.requireNonNull(site.frame).chunk.feedback;
                    met.magnitude = met.magnitude.or(Magnitude.of(Value.number(argument)));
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
