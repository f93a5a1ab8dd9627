package org.eigenscript.heap.alloc;

/** The block of per-thread state that Java and machine code both use. Every field is one word. */
public final class Context {
    /** The end of the running stack, or zero when a safepoint is wanted: one comparison tests both. */
    public static final int STACK_LIMIT = 0;

    /** Pages whose {@link Page#COUNTDOWN} reached zero. */
    public static final int REUSABLE_PAGES = 8;

    /** Pages that hold young candidates. */
    public static final int DIRTY_PAGES = 16;

    /** Dead values that machine code left for Java to destroy, linked through their headers; null ends the list. */
    public static final int DOOMED = 24;

    /** How many {@code unobserved} blocks the running task is inside. */
    public static final int UNOBSERVED = 32;

    /**
     * The trajectory of the last observed binding, owned; or null, or {@code Trajectories.MISSED}. While machine code runs it may
     * also be the bare address of a cell's trajectory, which is borrowed.
     */
    public static final int LAST_OBSERVED = 40;

    /** Copies of the observer's thresholds {@code dh_zero} and {@code dh_small}. */
    public static final int NO_MOTION = 48;

    public static final int SMALL_MOTION = 56;

    /** The first free block of each size class. */
    public static final int FREE_LISTS = 64;

    /** Where the native tier keeps its own fields. */
    public static final int NATIVE_AREA = FREE_LISTS + SizeClasses.COUNT * Long.BYTES;

    /** The two columns of {@link SharedCounts}: addresses, and the changes pending for them. */
    public static final int SHARED_OBJECTS = NATIVE_AREA + 1536;

    public static final int SHARED_CHANGES = SHARED_OBJECTS + SharedCounts.ENTRIES * Long.BYTES;

    /** Nonzero when the profiler wants to know where the thread is. */
    public static final int SAMPLE_DUE = SHARED_CHANGES + SharedCounts.ENTRIES * Long.BYTES;

    /** How many instructions the machine-code interpreter has dispatched, where it has been told to count. */
    public static final int DISPATCHES = SAMPLE_DUE + Long.BYTES;

    /** What no code has asked for so far, as the bits of {@code Trajectories.LEEWAY}. */
    public static final int LEEWAY = DISPATCHES + Long.BYTES;

    /** The running task's entry in a ring of {@code Turns}, and how many switches machine code has made that Java has not seen. */
    public static final int TURN = LEEWAY + Long.BYTES;

    public static final int SWITCHES = TURN + Long.BYTES;
    public static final int SIZE = SWITCHES + Long.BYTES;

    private Context() {}

    public static int freeList(int sizeClass) {
        return FREE_LISTS + sizeClass * Long.BYTES;
    }
}
