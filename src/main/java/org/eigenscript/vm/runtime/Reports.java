package org.eigenscript.vm.runtime;

import org.eigenscript.vm.errors.Raised;
import org.jspecify.annotations.Nullable;

/** The texts that explain a program's state to its author. */
public interface Reports {
    /** The excerpt, the advice and the trace that follow the first line of an error that nothing caught. */
    String details(Vm vm, Raised error);

    /** The live bytes by kind, and the objects that hold the most. */
    String heap(VmThread thread);

    /** The globals and the running function's variables, with their trajectories. All other threads are stopped. */
    String observer(VmThread thread);

    /** The path from a variable to a value, or null if it is no object or nothing holds it. */
    @Nullable
    String pathTo(VmThread thread, long value);
}
