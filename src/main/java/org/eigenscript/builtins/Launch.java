package org.eigenscript.builtins;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Arguments;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Calls;

/** The function and the arguments of a new task or thread. Both are held by the calling builtin. */
record Launch(long function, long arguments) {
    /** Reads {@code fn} or {@code [fn, argument, ...]}. Without arguments, a one-parameter function gets its default or null. */
    static Launch read(Caller caller, String builtin, long window, int count) {
        int items = Arguments.spreadCount(window, count);
        long first = Arguments.spread(window, count);
        long function = items == 0 ? Value.NULL : Arguments.keep(caller, Arguments.get(first, 0));
        if (!Value.isCallable(function)) {
            throw ScriptError.type(builtin + " requires a function or [function, arg1, ...]");
        }
        Heap heap = caller.heap();
        long arguments = caller.hold(Lists.copyOf(heap, first + Long.BYTES, items - 1));
        Chunk chunk = Value.isFunction(function) ? Chunk.ofFunction(heap.space(), function) : null;
        if (chunk != null) {
            chunk.requireArity(items - 1);
        }
        if (items == 1 && (chunk == null || chunk.signature.packs(0))) {
            Lists.add(heap, arguments, Value.NULL);
        }
        return new Launch(function, arguments);
    }
}
