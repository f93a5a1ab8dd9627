package org.eigenscript.heap.memory;

/** The heap's own rules were broken: a freed block was used, or the counts do not add up. No script can catch it. */
public final class HeapFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    public HeapFault(String message) {
        super(message);
    }
}
