package org.eigenscript.builtins.store;

import java.io.Closeable;
import java.io.IOException;
import org.eigenscript.builtins.support.TransactionGuard;
import org.eigenscript.store.OpenStores;
import org.eigenscript.store.Transaction;

/** A transaction that keeps its store open, even if every handle is closed meanwhile. */
record StoreTransaction(OpenStores.Handle handle, Transaction transaction) implements TransactionGuard.Open, Closeable {
    @Override
    public void close() throws IOException {
        try {
            transaction.close();
        } finally {
            handle.shared().close();
        }
    }

    @Override
    public void rollBack() {
        try {
            close();
        } catch (IOException e) {
            // The error that ended the transaction matters more than a journal that could not be removed.
        }
    }
}
