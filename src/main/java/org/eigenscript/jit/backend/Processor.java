package org.eigenscript.jit.backend;

/** Where machine code lives and runs: the host's own processor, or an emulated one. Any thread may use it. */
public interface Processor extends AutoCloseable {
    /** Copies code to a place where it can run and is never written. Returns 0 if the system refuses. */
    long seal(byte[] code);

    /** The least memory that a piece of code takes. */
    int pageBytes();

    void free(long address, int bytes);

    /** Calls sealed code as a C function of a thread's context, and returns its result. */
    int call(long address, long context);

    /** How many instructions the calls that have returned executed, or -1 if they are not counted. */
    long instructions();

    @Override
    void close();
}
