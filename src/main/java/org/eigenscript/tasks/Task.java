package org.eigenscript.tasks;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.heap.Queues;
import org.eigenscript.heap.values.Value;
import org.eigenscript.vm.frames.CallSite;
import org.eigenscript.vm.frames.FrameStack;
import org.jspecify.annotations.Nullable;

/** One cooperative task. */
final class Task {
    enum State {
        RUNNING,
        READY,
        SLEEPING,
        RECEIVING,
        JOINING,
        RETURNED,
        FAILED,
        KILLED
    }

    final long id;
    final FrameStack stack;

    final List<Task> joiners = new ArrayList<>(0);
    State state;

    /** What it was doing when it was made ready, which says what it resumes with. */
    State wokenFrom = State.READY;

    /** The task that it joins. */
    @Nullable
    Task awaited;

    /** How many tasks have yet to collect its outcome, having waited for it. */
    int collectors;

    /** Borrowed from the thread's roots; null until its first message. */
    long mailbox = Value.NULL;

    /** Its result, or what a {@code catch} binds for its error; borrowed from the thread's roots. */
    long outcome = Value.NULL;

    /** Where its id was handed to the script, if that is the only place. */
    @Nullable
    CallSite idSite;

    double wakeTime;
    long unobservedDepth;
    boolean isDetached;
    boolean isJoined;
    boolean isForgotten;

    Task(long id, FrameStack stack, State state) {
        this.id = id;
        this.stack = stack;
        this.state = state;
    }

    boolean hasMessage() {
        return mailbox != Value.NULL && Queues.size(mailbox) > 0;
    }

    boolean hasEnded() {
        return state == State.RETURNED || state == State.FAILED || state == State.KILLED;
    }
}
