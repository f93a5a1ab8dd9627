package org.eigenscript.vm;

/** A VM's spawned threads and channels, as the VM sees them. */
public interface Workers {
    /**
     * Closes the channels, waits for every worker to end, and releases what nobody received.
     *
     * @return the exit status that the workers call for, or 0
     */
    int shutDown(VmThread main);

    /** Names the values that wait in channels or for a join. */
    void listRoots(Roots roots);
}
