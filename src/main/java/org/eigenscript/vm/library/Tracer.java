package org.eigenscript.vm.library;

import org.eigenscript.platform.PauseSource;

/** Hears of every statement and assignment of a VM, from all of its threads. */
public interface Tracer {
    /**
     * One call of a function, or one run of a unit.
     *
     * @param depth how many calls of its task enclose it
     * @param serial no other call has the same
     */
    record Call(String function, String file, int depth, long serial) {}

    long nextSerial();

    void line(Call call, int line);

    /**
     * The name and the value are borrowed.
     *
     * @param isOuter whether the variable is a global that does not belong to the call
     */
    void assign(Call call, int line, long name, long value, boolean isOuter);

    /** From here on the name, which is borrowed, means a variable of the call's block at this level. The outermost has level 1. */
    void declare(Call call, int line, long name, int level);

    /** The call's blocks that are deeper than this level have ended, with their variables. */
    void endBlocks(Call call, int line, int level);

    /** A call that has yet to start its first line gets an argument. */
    void parameter(Call call, long name, long value);

    /** Whether it is time for {@link #catchUp}. The methods above never wait, since their callers are at no safepoint. */
    boolean isBehind();

    /** Writes out what has gathered. */
    void catchUp(PauseSource pauses);
}
