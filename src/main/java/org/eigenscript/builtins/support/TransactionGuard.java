package org.eigenscript.builtins.support;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that a transaction ends, whatever error, exit or stop ends the script code inside it.
 *
 * <p>Beginning and committing are builtins of their own, which a module calls within {@link #run}. So a tape records those
 * two, and a replay still runs the code between them.
 */
public final class TransactionGuard {
    /** A transaction of a store or of a database. */
    public interface Open {
        /** Undoes it, and throws nothing. It may wait. */
        void rollBack();
    }

    private record ByThread(Map<Thread, TransactionGuard> table) {}

    private @Nullable Open open;

    private TransactionGuard() {}

    private static Map<Thread, TransactionGuard> table(Caller caller) {
        return caller.state(ByThread.class, () -> new ByThread(new ConcurrentHashMap<>()))
                .table();
    }

    /** The innermost of a thread that is within {@link #run}. */
    public static TransactionGuard of(Caller caller) {
        return Objects.requireNonNull(table(caller).get(Thread.currentThread()));
    }

    /** Calls a function, and rolls back the transaction that it leaves open. No other task runs on this thread meanwhile. */
    public static long run(Caller caller, long function) {
        Map<Thread, TransactionGuard> table = table(caller);
        TransactionGuard own = new TransactionGuard();
        TransactionGuard outer = table.put(Thread.currentThread(), own);
        try {
            return caller.call(function);
        } finally {
            table.compute(Thread.currentThread(), (_, _) -> outer);
            if (own.open != null) {
                Blocking.onOthers(caller, _ -> {
                    own.take(Open.class).rollBack();
                    return true;
                });
            }
        }
    }

    public void watch(Open transaction) {
        open = transaction;
    }

    /** Hands the transaction over to the caller, who must end it. */
    public <T extends Open> T take(Class<T> type) {
        T taken = type.cast(Objects.requireNonNull(open));
        open = null;
        return taken;
    }
}
