package org.eigenscript.vm.runtime;

import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.ChunkBuilder;
import org.eigenscript.bytecode.Handler;
import org.eigenscript.bytecode.Op;
import org.eigenscript.bytecode.Operand;
import org.eigenscript.bytecode.Signature;
import org.eigenscript.heap.Functions;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.values.Value;

/** The VM's own functions, whose frames own what a callee borrows when no script frame can. */
public final class SystemFrames {
    /** The adaptor's register that owns the list. */
    public static final int ARGUMENTS = 1;

    /** Lies under a call made from Java: it ends the interpreter's run, and errors stop at it. */
    public final long boundary;

    public final Chunk boundaryChunk;

    /** Lies under a call whose arguments were packed into a list. */
    public final long adaptor;

    public final Chunk adaptorChunk;

    /** The first frame of a task. Its first two registers own the task's function and the list of its arguments. */
    final long task;

    final Chunk taskChunk;

    SystemFrames(Heap heap, RootTable roots) {
        taskChunk = taskChunk(heap);
        task = function(heap, roots, taskChunk);
        boundaryChunk = chunk(heap, Op.HALT);
        boundary = function(heap, roots, boundaryChunk);
        adaptorChunk = chunk(heap, Op.RETURN);
        adaptor = function(heap, roots, adaptorChunk);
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

    private static Chunk taskChunk(Heap heap) {
        try (ChunkBuilder code = new ChunkBuilder(heap, new Signature("<vm>", 0, 0), null, Value.NULL)) {
            int function = code.newRegister();
            int arguments = code.newRegister();
            int outcome = code.newRegister();
            // A task starts as it resumes, by being handed a value.
            code.emit(Op.AWAIT, outcome);
            code.emit(Op.APPLY, outcome, function, arguments);
            int end = code.pc();
            code.emit(Op.END_TASK, outcome, 0);
            code.addHandler(new Handler(0, end, code.pc(), Operand.registerIndex(outcome)));
            code.emit(Op.END_TASK, outcome, 1);
            return code.build();
        }
    }

    private static long function(Heap heap, RootTable roots, Chunk chunk) {
        long function = Functions.create(heap, chunk.value, Value.NULL);
        heap.release(chunk.value);
        return roots.put(heap, RootKind.SYSTEM_FUNCTION, chunk, function);
    }
}
