package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.NumberText;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.frames.FrameStack;

/** How a call binds its arguments and pushes its frame, for every kind of caller. */
public final class Calls {
    private Calls() {}

    /**
     * Pushes a frame for a script function, and returns its chunk.
     *
     * @param window where the frame will be; it holds the arguments
     * @param inlinedFrames how many frames the top one stands for, beyond its own
     */
    public static Chunk push(VmThread thread, long function, long window, int count, int inlinedFrames) {
        Chunk chunk = Chunk.toRun(thread.heap(), function);
        if (count != chunk.arity && chunk.signature.packs(count)) {
            pushPacked(thread, function, chunk, window, count, inlinedFrames);
        } else {
            chunk.requireArity(count);
            pushFrame(thread, function, chunk, window, count, inlinedFrames);
        }
        return chunk;
    }

    private static void pushPacked(
            VmThread thread, long function, Chunk chunk, long window, int count, int inlinedFrames) {
        SystemFrames systemFrames = thread.vm().systemFrames;
        long list = Lists.copyOf(thread.heap(), window, count);
        try {
            pushFrame(thread, systemFrames.adaptor, systemFrames.adaptorChunk, window, 0, inlinedFrames);
        } catch (ScriptError e) {
            thread.heap().release(list);
            throw e;
        }
        long adaptor = thread.stack().top;
        long inner = adaptor + CallFrame.stride(systemFrames.adaptorChunk);
        Memory.putLong(CallFrame.register(adaptor, SystemFrames.ARGUMENTS), list);
        Memory.putLong(inner, list);
        pushFrame(thread, function, chunk, inner, 1, 0);
    }

    public static void pushFrame(
            VmThread thread, long function, Chunk chunk, long window, int count, int inlinedFrames) {
        FrameStack stack = thread.stack();
        int depth = CallFrame.depth(stack.top) + inlinedFrames + 1;
        if (depth > CallFrame.MAX_DEPTH) {
            throw ScriptError.limit("call stack overflow");
        }
        long frame = window + thread.reach(window + CallFrame.extent(chunk));
        CallFrame.init(frame, stack.top, depth, function, chunk, count);
        stack.top = frame;
    }

    /** Calls anything that is not a script function. */
    public static long callBuiltin(VmThread thread, long callee, long window, int count) {
        if (!Value.isBuiltin(callee)) {
            throw ScriptError.type("cannot call " + Value.typeName(callee));
        }
        int held = thread.heldCount();
        try {
            return thread.vm().builtins.call(thread, Value.builtinId(callee), window, count);
        } catch (OutOfMemoryError e) {
            throw ScriptError.limit("out of memory");
        } finally {
            thread.releaseHeld(held);
        }
    }

    /** The entry that {@code dispatch} picks, borrowed, or null. */
    public static long dispatchTarget(long table, long key) {
        if (!Value.isNumber(key)) {
            throw ScriptError.type("dispatch: key must be a number");
        }
        if (!Value.isList(table)) {
            throw ScriptError.type("dispatch: table must be a list");
        }
        double index = Value.number(key);
        if (index != Math.rint(index)) {
            throw ScriptError.value("dispatch key must be an integer, got " + NumberText.inMessage(index));
        }
        long entry = index < 0 || index >= Lists.size(table) ? Value.NULL : Lists.get(table, (int) index);
        if (entry != Value.NULL && !Value.isCallable(entry)) {
            throw ScriptError.type("dispatch: slot " + (int) index + " is not a function");
        }
        return entry;
    }
}
