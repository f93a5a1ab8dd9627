package org.eigenscript.heap;

/**
 * How a heap behaves.
 *
 * @param maxBytes past this, allocation raises a {@code limit} error
 * @param checked freed blocks are poisoned, and machine code checks every retain and release
 * @param stressed a collection runs at every opportunity while the heap is small
 */
public record HeapOptions(long maxBytes, boolean checked, boolean stressed) {}
