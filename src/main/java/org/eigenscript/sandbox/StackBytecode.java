package org.eigenscript.sandbox;

import org.eigenscript.vm.VmThread;

import java.util.function.LongUnaryOperator;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Value;
import org.eigenscript.vm.Caller;

/** Runs trusted stack bytecode in the caller's own VM. */
public final class StackBytecode {
    private StackBytecode() {}

    /** The chunk's result. A descriptor that is refused raises, before any of it runs. */
    public static long run(Caller caller, long descriptor) {
        long function;
        try {
            Descriptor root = Descriptor.read(descriptor);
            // Translation may wait for another thread, which may change the descriptor meanwhile.
            for (Descriptor chunk : root.tree()) {
                for (long constant : chunk.constants) {
                    caller.hold(caller.heap().retain(constant));
                }
            }
            function = caller.hold(Translation.translate(VmThread.of(caller), root, LongUnaryOperator.identity(), null));
        } catch (InvalidChunk e) {
            throw ScriptError.value(InvalidChunk.SUMMARY + ": " + e.reason());
        }
        return caller.call(function, Value.NULL);
    }
}
