package org.eigenscript.vm.runtime;

import java.util.List;
import java.util.Map;
import org.eigenscript.vm.errors.Raised;
import org.eigenscript.vm.frames.FrameStack;
import org.jspecify.annotations.Nullable;

/** A thread's tasks, as the VM sees them. */
public interface Scheduler {
    /** The stacks of the tasks that are suspended. */
    List<FrameStack> suspendedStacks();

    /** The id of each spawned task that has not ended, by its stack. */
    Map<FrameStack, Long> taskIds();

    /**
     * The running task's function has ended. Makes another task the running one, as a builtin that suspends does.
     *
     * @param outcome the result or, if there is a failure, what a {@code catch} would bind
     * @return what that other task has been waiting for, owned
     */
    long endTask(long outcome, @Nullable Raised failure);

    /** Whether the running task is any but the thread's own. */
    boolean isInSpawnedTask();

    /** Makes the thread's own task the running one, whatever it waits for, because the program is ending. */
    void returnToOwnStack();

    /** Ends the running task, a spawned one, and runs the {@code finally} blocks of the thread's own. */
    void killOwnTask();

    /** Kills every task but the thread's own, and releases their frames. Returns whether a failure went unnoticed. */
    boolean shutDown();

    /** Takes account of the switches that machine code has made. */
    void catchUp();

    /** Has every switch come to Java again, since script code is about to run where none is allowed. */
    void expectNesting();
}
