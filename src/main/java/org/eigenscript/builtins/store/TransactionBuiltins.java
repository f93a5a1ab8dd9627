package org.eigenscript.builtins.store;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import org.eigenscript.builtins.support.TransactionGuard;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.store.Transaction;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** What the `store` module adds to the builtins. */
final class TransactionBuiltins {
    private static final String TRANSACTION = "store.transaction";

    private TransactionBuiltins() {}

    @Builtin(
            name = "_transaction",
            doc = "Calls a function, and rolls back the transaction that it begins and does not commit.",
            effect = CALLS_BACK)
    static long guard(Caller caller, long function) {
        return TransactionGuard.run(caller, function);
    }

    @Builtin(name = "_store_begin", doc = "Begins a transaction.", tape = TapeRole.EFFECT, effect = READS)
    static void begin(Caller caller, long handle) {
        StoreCall call = StoreCall.of(caller, TRANSACTION, handle);
        TransactionGuard guard = TransactionGuard.of(caller);
        call.waiting(pause -> {
            guard.watch(call.begin(pause));
            return true;
        });
    }

    @Builtin(name = "_store_commit", doc = "Commits the innermost transaction.", tape = TapeRole.EFFECT, effect = READS)
    static void commit(Caller caller) {
        StoreTransaction open = TransactionGuard.of(caller).take(StoreTransaction.class);
        StoreCall.waiting(caller, TRANSACTION, open.handle().name(), pause -> {
            try (open) {
                open.transaction().commit(pause);
                return true;
            }
        });
    }

    @Builtin(name = "_store_compact", doc = "Rewrites a store's file.", tape = TapeRole.EFFECT, effect = READS)
    static void compact(Caller caller, long handle) {
        if (!StoreCall.of(caller, "store.compact", handle).run(Transaction::compact)) {
            throw ScriptError.value("store.compact: a transaction is under way");
        }
    }
}
