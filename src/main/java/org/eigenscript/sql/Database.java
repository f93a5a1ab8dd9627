package org.eigenscript.sql;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eigenscript.heap.values.ErrorKind;
import org.eigenscript.platform.Pause;
import org.jspecify.annotations.Nullable;

/**
 * An open database, which any thread may use. A statement borrows a connection, and a transaction keeps one for its thread.
 *
 * <p>After a failed statement PostgreSQL refuses the rest of a transaction, and SQLite may have ended it, so that the rest would
 * run outside. One rule covers both: a transaction with a failed statement can only be rolled back.
 */
public final class Database {
    /** A transaction, or a savepoint in one. Its thread ends it, by one of the two methods. */
    public final class Transaction {
        private final Session session;
        private final @Nullable Transaction outer;
        private boolean hasFailed;

        private Transaction(Session session, @Nullable Transaction outer) {
            this.session = session;
            this.outer = outer;
        }

        private void requireSound() throws SqlFailure {
            if (hasFailed) {
                throw SqlFailure.io("a statement in this transaction has failed, so none of it takes effect"
                        + " (to carry on after a failure, put that statement in a transaction of its own)");
            }
        }

        public void commit(Pause pause) throws SqlFailure {
            boolean isCommitted = false;
            try {
                requireSound();
                command(session, pause, outer == null ? "COMMIT" : "RELEASE " + SAVEPOINT);
                isCommitted = true;
            } finally {
                if (isCommitted) {
                    end();
                } else {
                    rollBack();
                }
            }
        }

        public void rollBack() {
            try {
                if (outer == null) {
                    leaveNoTransaction(session);
                } else {
                    session.command("ROLLBACK TO " + SAVEPOINT);
                    session.command("RELEASE " + SAVEPOINT);
                }
            } catch (SQLException e) {
                if (outer != null) {
                    outer.hasFailed = true;
                }
            } finally {
                end();
            }
        }

        private void end() {
            transactions.compute(Thread.currentThread(), (_, _) -> outer);
            if (outer == null) {
                pool.giveBack(session);
            }
        }
    }

    private interface Work<T> {
        T run() throws SQLException, SqlFailure;
    }

    /** Savepoints may share a name, which means the latest. */
    private static final String SAVEPOINT = "eigenscript_part";

    private final Pool pool;
    private final StopWatcher watcher;

    /** Whether the script writes BEGIN and COMMIT itself. Then a lost connection must not be replaced behind its back. */
    private final boolean isManual;

    /** The innermost of each thread. */
    private final Map<Thread, Transaction> transactions = new ConcurrentHashMap<>();

    Database(Address address, int connections, boolean isManual, StopWatcher watcher) throws SqlFailure {
        pool = new Pool(address, connections, !isManual);
        this.isManual = isManual;
        this.watcher = watcher;
    }

    public Answer run(Pause pause, Query query) throws SqlFailure {
        Transaction transaction = transactions.get(Thread.currentThread());
        if (transaction != null) {
            transaction.requireSound();
            transaction.hasFailed = true;
            Answer answer = run(transaction.session, pause, query, true);
            transaction.hasFailed = false;
            return answer;
        }
        Session session = pool.borrow(pause);
        try {
            return run(session, pause, query, false);
        } finally {
            pool.giveBack(session);
        }
    }

    private Answer run(Session session, Pause pause, Query query, boolean isInTransaction) throws SqlFailure {
        SqlText text = session.parse(query.sql());
        if (!isManual && text.startsOrEndsTransaction()) {
            throw SqlFailure.value("use sql.transaction in place of " + text.firstWord());
        }
        if (isManual || !text.isScript()) {
            return watched(session, pause, () -> session.run(text, query));
        }
        // A script may have a whole transaction of its own, but must not leave the connection in another state.
        try {
            return watched(session, pause, () -> {
                Answer answer = session.run(text, query);
                if (session.isInTransaction() != isInTransaction) {
                    throw SqlFailure.value(
                            isInTransaction
                                    ? "these statements have ended the transaction around them"
                                    : "these statements leave a transaction open, which is rolled back");
                }
                return answer;
            });
        } finally {
            if (!isInTransaction) {
                leaveNoTransaction(session);
            }
        }
    }

    public Transaction begin(Pause pause) throws SqlFailure {
        Transaction outer = transactions.get(Thread.currentThread());
        if (outer != null) {
            outer.requireSound();
        }
        Session session = outer == null ? pool.borrow(pause) : outer.session;
        boolean hasBegun = false;
        try {
            command(session, pause, outer == null ? session.beginStatement() : "SAVEPOINT " + SAVEPOINT);
            hasBegun = true;
        } finally {
            if (!hasBegun && outer == null) {
                leaveNoTransaction(session);
                pool.giveBack(session);
            } else if (!hasBegun && outer != null) {
                outer.hasFailed = true;
            }
        }
        Transaction transaction = new Transaction(session, outer);
        transactions.put(Thread.currentThread(), transaction);
        return transaction;
    }

    private static void leaveNoTransaction(Session session) {
        try {
            if (session.isInTransaction()) {
                session.command("ROLLBACK");
            }
        } catch (SQLException e) {
            session.close();
        }
    }

    private void command(Session session, Pause pause, String sql) throws SqlFailure {
        watched(session, pause, () -> {
            session.command(sql);
            return true;
        });
    }

    private <T> T watched(Session session, Pause pause, Work<T> work) throws SqlFailure {
        try (StopWatcher.Watch _ = watcher.watch(session, pause)) {
            return work.run();
        } catch (SQLException e) {
            pause.checkStop();
            throw SqlFailure.io(session.describe(e));
        } catch (OutOfMemoryError e) {
            if (session.dialect() == SqlText.Dialect.POSTGRES) {
                // Half of a reply may be unread.
                session.close();
            }
            throw new SqlFailure(ErrorKind.LIMIT, "out of memory (for the rows of a result)");
        }
    }

    void close() {
        pool.close();
    }
}
