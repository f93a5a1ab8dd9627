package org.eigenscript.vm.frames;

/**
 * A ring of tasks that only yield to each other, so that machine code can switch between them. {@link Context#TURN} holds the
 * running task's entry, or 0 while there is no ring. Each field of an entry is one word, and only those of a suspended task
 * are up to date.
 */
public final class Turns {
    /** The entry of the task that runs next. */
    public static final int NEXT = 0;

    /** The top frame, which is a native one, and the end of its stack. */
    public static final int TOP = NEXT + Long.BYTES;

    public static final int STACK_END = TOP + Long.BYTES;

    /** Where its code goes on. */
    public static final int RESUME = STACK_END + Long.BYTES;

    public static final int UNOBSERVED = RESUME + Long.BYTES;
    public static final int SIZE = UNOBSERVED + Long.BYTES;

    private Turns() {}
}
