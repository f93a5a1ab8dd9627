package org.eigenscript.vm.runtime;

import org.eigenscript.heap.Heap;

/** A VM's spawned threads and channels, as the VM sees them. */
public interface Workers {
    /**
     * Closes the channels, and waits for every worker to end.
     *
     * @return whether a worker or one of its tasks failed, and nobody joined it
     */
    boolean shutDown(VmThread main);

    /** Shares every channel and result, since any thread can name one by its number. */
    void shareHandles(Heap heap);
}
