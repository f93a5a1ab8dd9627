package org.eigenscript.vm;

import org.jspecify.annotations.Nullable;

/** Makes the parts of a VM that lie above its threads, which see each only through an interface. */
public interface Parts {
    Modules modules(Vm vm);

    /** Null if everything is to run in the interpreter. */
    @Nullable
    NativeTier tier(Vm vm);

    Evaluator evaluator(VmThread thread);

    Reports reports();
}
