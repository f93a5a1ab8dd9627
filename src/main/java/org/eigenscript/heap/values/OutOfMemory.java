package org.eigenscript.heap.values;

/** The {@code limit} error for a heap that has reached its cap. */
public final class OutOfMemory extends ScriptError {
    private static final long serialVersionUID = 1;

    public OutOfMemory(long maxBytes) {
        super(
                ErrorKind.LIMIT,
                "out of memory (the heap is limited to " + (maxBytes >> 20) + " MB; EIGS_MAX_HEAP sets the limit)");
    }
}
