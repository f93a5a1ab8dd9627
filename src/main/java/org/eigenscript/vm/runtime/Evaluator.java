package org.eigenscript.vm.runtime;

/** What runs one thread's interpreted frames. */
public interface Evaluator {
    /** Calls a script function from Java, which holds the function and the arguments meanwhile. */
    long run(long function, long[] arguments);

    /**
     * Ends the instruction that the top frame, an interpreted one, waits in.
     *
     * @param result owned
     */
    void complete(long result);

    /** Unwinds the running stack, a killed task's, and runs each {@code finally} on the way. */
    void runFinallyBlocks();

    /** How many instructions it has run. */
    long executed();
}
