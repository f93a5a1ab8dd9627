package org.eigenscript.builtins.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.Pause;
import org.eigenscript.vm.errors.Interruption;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The one way for a builtin to wait on the outside world for what may be a long time. Only {@link #call} keeps the thread's
 * {@link Turn}; in the other waits a web server's other handlers run.
 */
public final class Blocking {
    /** It touches no heap value: whatever it needs is copied out first. */
    @FunctionalInterface
    public interface Wait<T, X extends Exception> {
        T run(Host host) throws X;
    }

    private Blocking() {}

    /** For a wait that Java's interrupt ends early, and whose result does not matter then. */
    public static long interruptibly(Caller caller, Wait<Long, RuntimeException> wait) {
        Interruption interruption = caller.interruption();
        long result = interruption.await(() -> call(caller, wait));
        interruption.check();
        return result;
    }

    /** For a wait that Java's interrupt ends with an {@code interrupt} error. */
    public static <T extends @Nullable Object> T result(Caller caller, Supplier<T> wait) {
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

    /** For a wait on another program, such as a database, that Java's interrupt need not end. */
    public static <T, X extends Exception> T onOthers(Caller caller, Wait<T, X> wait) throws X {
        try (Pause pause = caller.pauses().pause()) {
            pause.letOthersRun();
            return wait.run(caller.host());
        }
    }

    /** For a wait on the disk. */
    public static <T, X extends Exception> T call(Caller caller, Wait<T, X> wait) throws X {
        try (Pause _ = caller.pauses().pause()) {
            return wait.run(caller.host());
        }
    }

    /** Pauses the thread. A time that is not positive is no pause. */
    public static void sleep(Caller caller, long nanos) {
        if (nanos > 0) {
            interruptibly(caller, host -> {
                host.sleepNanos(nanos);
                return 0L;
            });
        }
    }
}
