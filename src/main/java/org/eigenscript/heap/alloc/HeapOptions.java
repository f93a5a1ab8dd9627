package org.eigenscript.heap.alloc;

/**
 * How a heap behaves.
 *
 * @param maxBytes past this, allocation raises a {@code limit} error
 * @param checked freed blocks are poisoned, and machine code checks every retain and release
 * @param stressed a collection runs at every opportunity while the heap is small
 * @param failingAllocation for tests, the number of the one allocation that finds no memory, counted from 1; or 0
 */
public record HeapOptions(long maxBytes, boolean checked, boolean stressed, long failingAllocation) {
    public HeapOptions(long maxBytes, boolean checked, boolean stressed) {
        this(maxBytes, checked, stressed, 0);
    }
}
