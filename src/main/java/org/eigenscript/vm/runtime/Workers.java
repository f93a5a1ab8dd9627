package org.eigenscript.vm.runtime;

import org.eigenscript.heap.Heap;

/** A VM's spawned threads and channels, as the VM sees them. */
public interface Workers {
    /**
     * Closes the channels, and waits for every worker to end.
     *
     * @return the exit status that the workers call for, or 0
     */
    int shutDown(VmThread main);

    /** Shares every channel and result, since any thread can name one by its number. */
    void shareHandles(Heap heap);
}
