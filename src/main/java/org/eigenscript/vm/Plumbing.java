package org.eigenscript.vm;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Value;

/** The VM's own two functions, whose frames own what a callee borrows when no script frame can. */
public final class Plumbing {
    /** The adaptor's register that owns the list. */
    public static final int ARGUMENTS = 1;

    /** Lies under a call made from Java: it ends the interpreter's run, and errors stop at it. */
    final long boundary;

    final Chunk boundaryChunk;

    /** Lies under a call whose arguments were packed into a list. */
    public final long adaptor;

    public final Chunk adaptorChunk;

    Plumbing(Heap heap) {
        boundaryChunk = chunk(heap, Op.HALT);
        boundary = function(heap, boundaryChunk);
        adaptorChunk = chunk(heap, Op.RETURN);
        adaptor = function(heap, adaptorChunk);
    }

    private static Chunk chunk(Heap heap, Op ending) {
        try (ChunkBuilder code = new ChunkBuilder(heap, new Signature("<vm>", 0, 0), null, Value.NULL)) {
            int result = code.newRegister();
            code.newRegister();
            code.emit(Op.AWAIT, result);
            code.emit(ending, Operand.consumed(result));
            return code.build();
        }
    }

    private static long function(Heap heap, Chunk chunk) {
        long function = Functions.create(heap, chunk.value, Value.NULL);
        heap.release(chunk.value);
        return function;
    }

    void release(Heap heap) {
        heap.release(boundary);
        heap.release(adaptor);
    }
}
