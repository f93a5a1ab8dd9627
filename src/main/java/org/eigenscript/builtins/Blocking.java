package org.eigenscript.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.Pause;
import org.eigenscript.vm.Caller;
import org.eigenscript.vm.Interruption;
import org.jspecify.annotations.Nullable;

/** The one way for a builtin to wait on the outside world for what may be a long time. */
final class Blocking {
    /** It touches no heap value: whatever it needs is copied out first. */
    @FunctionalInterface
    interface Wait<T, X extends Exception> {
        T run(Host host) throws X;
    }

    private Blocking() {}

    /** For a wait that Java's interrupt ends early, and whose result does not matter then. */
    static long interruptibly(Caller caller, Wait<Long, RuntimeException> wait) {
        Interruption interruption = caller.interruption();
        long result = interruption.await(() -> call(caller, wait));
        interruption.check();
        return result;
    }

    /** For a wait that Java's interrupt ends with an {@code interrupt} error. */
    static <T extends @Nullable Object> T result(Caller caller, Supplier<T> wait) {
        List<T> result = new ArrayList<>(1);
        caller.interruption()
                .await(() -> call(caller, host -> {
                    // What was printed shows before what may be a long silence.
                    host.console().show();
                    result.add(wait.get());
                    return 0L;
                }));
        return result.getFirst();
    }

    static <T, X extends Exception> T call(Caller caller, Wait<T, X> wait) throws X {
        try (Pause _ = caller.pauses().pause()) {
            return wait.run(caller.host());
        }
    }
}
