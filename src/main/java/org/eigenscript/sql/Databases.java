package org.eigenscript.sql;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.eigenscript.platform.Host;
import org.jspecify.annotations.Nullable;

/** One VM's open databases. */
public final class Databases implements AutoCloseable {
    private static final int CROWD = 16;

    private final StopWatcher watcher = new StopWatcher();
    private final Set<Database> open = ConcurrentHashMap.newKeySet();

    /** The one connection of the {@code db_*} builtins. */
    private final AtomicReference<@Nullable Database> implicit = new AtomicReference<>();

    private int leastOpen;

    public Database open(String url, Host host, int connections) throws SqlFailure {
        if (url.equals(Address.MEMORY) && connections > 1) {
            throw SqlFailure.value("a database in memory has only one connection");
        }
        return add(new Database(Address.of(url, host), connections, false, watcher));
    }

    /** True whenever so many more are open than at the last time that it is worth looking for dropped handles. */
    public synchronized boolean isCrowded() {
        int count = open.size();
        leastOpen = Math.min(leastOpen, count);
        if (count < leastOpen + CROWD) {
            return false;
        }
        leastOpen = count;
        return true;
    }

    private Database add(Database database) {
        open.add(database);
        return database;
    }

    /** Replaces the implicit connection. After a failure there is none. */
    public void connect(String url, Host host) throws SqlFailure {
        Database fresh = null;
        try {
            fresh = add(new Database(Address.of(url, host), 1, true, watcher));
        } finally {
            Database old = implicit.getAndSet(fresh);
            if (old != null) {
                close(old);
            }
        }
    }

    public Database implicit() throws SqlFailure {
        Database database = implicit.get();
        if (database == null) {
            throw SqlFailure.io("not connected: set DATABASE_URL, call db_connect, and check the status that it gives");
        }
        return database;
    }

    public void close(Database database) {
        database.close();
        open.remove(database);
    }

    @Override
    public void close() {
        open.forEach(this::close);
    }
}
