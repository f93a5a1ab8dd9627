package org.eigenscript.vm.runtime;

import java.util.Objects;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.vm.errors.Exit;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;

/** Carries an error up a thread's stack to its {@code catch}, releasing the frames on the way. */
public final class Unwinder {
    private Unwinder() {}

    /** Returns whether a handler took the error. If none did, a boundary is now the top frame. */
    public static boolean unwind(VmThread thread, Raised error) {
        Vm.Debugger debugger = thread.vm().debugger;
        if (debugger != null) {
            debugger.atError(thread, error);
        }
        FrameStack stack = thread.stack();
        while (true) {
            Chunk chunk = interpretedTop(thread, stack);
            if (chunk == thread.vm().systemFrames.boundaryChunk) {
                return false;
            }
            long frame = stack.top;
            int pc = CallFrame.pc(frame);
            error.reach(chunk, pc);
            Handler handler = chunk.handler(pc);
            // The handler under a task has no source. It ends the task, so every error must reach it.
            if (handler != null && (chunk.source == null || isCatchable(thread, error))) {
                enter(thread, chunk, handler, error);
                return true;
            }
            thread.addUnobserved(-chunk.unobservedDepth(pc));
            CallFrame.release(thread.heap(), stack, chunk);
        }
    }

    /** Makes the top frame go on at a handler. */
    private static void enter(VmThread thread, Chunk chunk, Handler handler, Raised error) {
        long frame = thread.stack().top;
        thread.addUnobserved(chunk.unobservedDepth(handler.target()) - chunk.unobservedDepth(CallFrame.pc(frame)));
        CallFrame.dropRegisters(thread.heap(), frame, chunk, handler.register());
        long value = handler.isFinally() ? ParkedErrors.park(thread, error) : thread.caughtValue(error);
        Memory.putLong(CallFrame.register(frame, handler.register()), value);
        CallFrame.setPc(frame, handler.target());
        thread.lastCaught = error;
    }

    /**
     * Carries an {@linkplain Raised#ending ending} to the next {@code finally}, and returns whether there is one. If not, the frames are
     * gone down to a boundary or to a task's first frame, which stays.
     */
    public static boolean unwindToFinally(VmThread thread, Raised ending) {
        FrameStack stack = thread.stack();
        SystemFrames systemFrames = thread.vm().systemFrames;
        while (!stack.isEmpty() && isCatchable(thread, ending)) {
            Chunk chunk = interpretedTop(thread, stack);
            if (chunk == systemFrames.boundaryChunk || chunk == systemFrames.taskChunk) {
                break;
            }
            int pc = CallFrame.pc(stack.top);
            Handler handler = chunk.finallyHandler(pc);
            if (handler != null) {
                enter(thread, chunk, handler, ending);
                return true;
            }
            thread.addUnobserved(-chunk.unobservedDepth(pc));
            CallFrame.release(thread.heap(), stack, chunk);
        }
        return false;
    }

    private static boolean isCatchable(VmThread thread, Raised error) {
        SandboxLimits sandboxLimits = thread.vm().sandboxLimits;
        return !thread.interruption.passesHandlers(error) && (sandboxLimits == null || !sandboxLimits.isSpent());
    }

    /** Releases every frame of a stack, without running any handler. */
    static void abandon(VmThread thread, FrameStack stack) {
        while (!stack.isEmpty()) {
            CallFrame.release(thread.heap(), stack, interpretedTop(thread, stack));
        }
    }

    /** The same, down to and including the nearest boundary, whose Java caller holds what the frames above it borrow. */
    public static void abandonToBoundary(VmThread thread) {
        Chunk chunk;
        do {
            if (thread.stack().isEmpty()) {
                // A task has no boundary of its own: it was running inside the call of the thread's own task.
                Objects.requireNonNull(thread.scheduler).returnToOwnStack();
            }
            FrameStack stack = thread.stack();
            chunk = interpretedTop(thread, stack);
            CallFrame.release(thread.heap(), stack, chunk);
        } while (chunk != thread.vm().systemFrames.boundaryChunk);
    }

    /** The same for an exit. One that has left a spawned task first kills the thread's own, whose boundary that is. */
    public static void exitToBoundary(VmThread thread, Exit exit) {
        try {
            FrameStack stack = thread.stack();
            if (exit.runsFinally()
                    && !stack.isEmpty()
                    && thread.chunkOf(stack.top) == thread.vm().systemFrames.taskChunk) {
                Objects.requireNonNull(thread.scheduler).killOwnTask();
            }
        } finally {
            abandonToBoundary(thread);
        }
    }

    private static Chunk interpretedTop(VmThread thread, FrameStack stack) {
        if (CallFrame.isNative(stack.top)) {
            thread.vm().requireTier().materializeTop(thread, stack);
        }
        return thread.chunkOf(stack.top);
    }
}
