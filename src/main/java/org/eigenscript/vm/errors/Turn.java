package org.eigenscript.vm.errors;

import org.eigenscript.platform.Pause;

/**
 * The right to run, for threads that run one at a time, as the handlers of a web server do. A thread keeps its turn while
 * it waits for the disk or the console, and gives it up while it waits for time to pass or for someone else to act. A write
 * to a store gives it up too, so that handlers can share a sync.
 */
public interface Turn {
    /** Returns false if the thread had given it up already. */
    boolean giveUp();

    /** Waits for it, counting as stopped meanwhile. */
    void regain();

    /** Takes over a wait for the disk, as {@link Pause#awaitDisk} describes. Returns false if the thread must wait now. */
    boolean postpone(Object file, Pause.Sync sync);
}
