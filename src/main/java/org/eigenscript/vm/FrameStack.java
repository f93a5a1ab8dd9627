package org.eigenscript.vm;

import org.eigenscript.heap.Memory;
import org.eigenscript.heap.ScriptError;
import org.eigenscript.heap.Space;
import org.jspecify.annotations.Nullable;

/** The frames of one task, outside the Java heap. It moves when it grows, so addresses into it do not survive a call. */
public final class FrameStack {
    private final Space space;
    private long memory;
    private long size;

    /** The running frame, or {@link #base} when there is none. */
    public long top;

    /** Null unless the VM has a tracer. */
 private @Nullable TracedCalls tracedCalls;

    public FrameStack(Space space, int initialBytes) {
        this.space = space;
        size = initialBytes;
        memory = allocate(size);
        top = base();
        CallFrame.initBase(top);
    }

    private long allocate(long bytes) {
        long block = space.plannedFailure.isDue() ? 0 : Memory.allocate(bytes);
        if (block == 0) {
            throw ScriptError.limit("call stack overflow");
        }
        space.pool.charge(bytes);
        return block;
    }

    /** Where a frame would be that lay below the first. */
    public long base() {
        return memory + CallFrame.HEADER_BYTES;
    }

    TracedCalls tracedCalls() {
 if (tracedCalls == null) {
 tracedCalls = new TracedCalls();
 }
 return tracedCalls;
 }

 public long end() {
        return memory + size;
    }

    public boolean isEmpty() {
        return top == base();
    }

    /** Makes the stack reach an address, and returns how far everything in it moved. */
    long reach(long address) {
        long needed = address - memory;
        if (needed <= size) {
            return 0;
        }
        long grown = Math.max(needed, 2 * size);
        if (grown > space.options().maxBytes() / 2) {
            throw ScriptError.limit("call stack overflow");
        }
        long block = allocate(grown);
        Memory.copy(memory, block, size);
        long moved = block - memory;
        free();
        memory = block;
        size = grown;
        top += moved;
        return moved;
    }

    /** Gives the memory back. The frames must have been released. */
    public void free() {
        Memory.free(memory);
        space.pool.charge(-size);
    }
}
