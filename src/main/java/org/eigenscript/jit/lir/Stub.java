package org.eigenscript.jit.lir;

/** The pieces of machine code that all handlers and all optimised code share. */
public enum Stub {
    /** From Java, with a call's result. */
    ENTER,
    /** From Java, with every register as an exit saved it. */
    REENTER,
    /** The entry of a function that has no optimised code. {@code ChunkObjects.ENTRY} counts from here, so zero means this. */
    INTERPRET,
    /** Where a function's entry goes when its frame does not fit, or a safepoint is wanted. */
    DECLINE,
    /** The return address of a frame whose caller is not running machine code. */
    RETURNED,
    /** What a handler calls in place of a builtin. The frame has the builtin as its function, and the count as its pc. */
    BUILTIN,

    WAIT,
    STOP,
    /** Where a handler goes that does not cover the case; and the handler of an instruction that has none. */
    MISS,
    /** Destroys the value whose count has reached zero. */
    FREE,
    /** The same, where counts must be tested: some may be shared, or the heap is checked. */
    FREE_TESTED,
    /** The collector's passes, with each of those destructors. These two are C functions: see {@link CollectorArguments}. */
    COLLECT,

    COLLECT_TESTED,

    /** Whether the strings at two addresses, of one length, hold the same bytes. */
    SAME_BYTES,
    /** The position of the string at the second address in the shape at the first, or -1. */
    FIND_KEY,
    /** Makes room in the full list at an address, if that is easy. */
    GROW
}
