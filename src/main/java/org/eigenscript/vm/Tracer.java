package org.eigenscript.vm;

import org.eigenscript.platform.Pauses;

/** Hears of every statement and assignment of a VM, from all of its threads. */
public interface Tracer {
    /**
     * One call of a function, or one run of a unit.
     *
     * @param depth how many calls of its task enclose it
     * @param serial no other call has the same
     */
    record Call(String function, int depth, long serial) {}

    long nextSerial();

    void line(int line);

    /** The name and the value are borrowed. */
    void assign(Call call, int line, long name, long value);

    /** Whether it is time for {@link #catchUp}. The methods above never wait, since their callers are at no safepoint. */
    boolean isBehind();

    /** Writes out what has gathered. */
    void catchUp(Pauses pauses);
}
