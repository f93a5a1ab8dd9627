package org.eigenscript.jit.lir;

/** Where {@link Stub#COLLECT} finds its arguments in the context. They lie in the window, which is idle while Java runs. */
public final class CollectorArguments {
    /** The addresses at which the list of the objects seen starts and ends. The routine moves the end. */
    public static final int SEEN = NativeContext.WINDOW;

    public static final int SEEN_END = SEEN + Long.BYTES;

    /** Where that list ends when it holds {@link #MAX_OBJECTS}. */
    public static final int SEEN_LIMIT = SEEN_END + Long.BYTES;

    public static final int MAX_OBJECTS = SEEN_LIMIT + Long.BYTES;
    public static final int WORK = MAX_OBJECTS + Long.BYTES;
    public static final int STOP_AT = WORK + Long.BYTES;

    /** Starts as zero. */
    public static final int UNBALANCED = STOP_AT + Long.BYTES;

    private CollectorArguments() {}
}
