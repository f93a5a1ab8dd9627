package org.eigenscript.builtins.sql;

import static org.eigenscript.vm.library.Builtin.Effect.CALLS_BACK;
import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.List;
import org.eigenscript.builtins.support.TransactionGuard;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.ScriptError;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.PauseSource;
import org.eigenscript.sql.Database;
import org.eigenscript.sql.Databases;
import org.eigenscript.sql.Query;
import org.eigenscript.tasks.Resources;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** What the `sql` module is made of. */
final class SqlBuiltins {
    private static final int MAX_CONNECTIONS = 1000;
    private static final String TRANSACTION = "sql.transaction";

    /** A database that closes when its last handle goes. */
    private record Held(Database database, Databases databases, PauseSource pauses) implements Resources.Resource {
        @Override
        public void abandon() {
            pauses.inBackground(() -> databases.close(database));
        }
    }

    private record Open(Database.Transaction transaction) implements TransactionGuard.Open {
        @Override
        public void rollBack() {
            transaction.rollBack();
        }
    }

    private SqlBuiltins() {}

    @Builtin(name = "_sql_connect", tape = TapeRole.EXTRA, effect = CALLS_BACK, doc = "A handle to a database.")
    static long connect(Caller caller, long url, long connections) {
        SqlCall call = new SqlCall(caller, "sql.connect");
        if (url != Value.NULL && !Value.isString(url)) {
            throw ScriptError.type("sql.connect: the URL must be a string or null (got " + Value.typeName(url) + ")");
        }
        int size = Value.isNumber(connections) ? (int) Value.number(connections) : 0;
        if (size < 1 || size > MAX_CONNECTIONS || size != Value.number(connections)) {
            throw ScriptError.value("sql.connect: connections must be a whole number from 1 to " + MAX_CONNECTIONS);
        }
        String address = url == Value.NULL ? call.defaultUrl() : Strings.text(url);
        if (url == Value.NULL && address.isEmpty()) {
            throw ScriptError.value("sql.connect: no URL was given, and " + SqlCall.URL_VARIABLE + " is not set");
        }
        Databases databases = call.databases();
        if (databases.isCrowded()) {
            // While threads run, a dropped handle dies only in a collection, and a server has few connections to give.
            caller.heap().collector().collectAll(caller.heap());
        }
        Host host = caller.host();
        Database database = call.waiting(_ -> databases.open(address, host, size));
        return Resources.handleOf(caller, new Held(database, databases, caller.pauses()));
    }

    private static Database database(SqlCall call, long handle) {
        // A replay stops here. Its handles come from the tape, and name nothing.
        call.databases();
        Held held = Resources.find(call.caller(), handle, Held.class);
        if (held == null) {
            throw ScriptError.type(
                    call.name() + ": the database must come from sql.connect (got " + Value.typeName(handle) + ")");
        }
        return held.database;
    }

    @Builtin(name = "_sql_close", tape = TapeRole.EXTRA, effect = READS, doc = "Closes a database.")
    static void close(Caller caller, long handle) {
        SqlCall call = new SqlCall(caller, "sql.close");
        Database database = database(call, handle);
        Databases databases = call.databases();
        call.waiting(_ -> {
            databases.close(database);
            return true;
        });
    }

    @Builtin(
            name = "_sql_execute",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc = "Runs a statement, and counts its rows.")
    static double execute(Caller caller, String name, long handle, long sql, long parameters) {
        return (double) run(new SqlCall(caller, name), handle, sql, parameters, 0)
                .answer()
                .count();
    }

    @Builtin(name = "_sql_rows", tape = TapeRole.EXTRA, effect = READS, doc = "The first rows of a query, as dicts.")
    static long rows(Caller caller, String name, long handle, long sql, long parameters, double most) {
        return run(new SqlCall(caller, name), handle, sql, parameters, (int) most)
                .dicts();
    }

    @Builtin(name = "_sql_value", tape = TapeRole.EXTRA, effect = READS, doc = "The first value of a query, or null.")
    static long value(Caller caller, long handle, long sql, long parameters) {
        Rows rows = run(new SqlCall(caller, "sql.value"), handle, sql, parameters, 1);
        return rows.isEmpty() ? Value.NULL : rows.firstValue();
    }

    private static Rows run(SqlCall call, long handle, long sql, long parameters, int wantedRows) {
        Database database = database(call, handle);
        String text = call.text(sql);
        if (parameters != Value.NULL && !Value.isList(parameters)) {
            throw ScriptError.type(
                    call.name() + ": the parameters must be in a list (got " + Value.typeName(parameters) + ")");
        }
        Query query =
                new Query(text, parameters == Value.NULL ? List.of() : call.parameters(parameters, 0), wantedRows);
        return new Rows(call, call.waiting(pause -> database.run(pause, query)));
    }

    @Builtin(name = "_sql_begin", tape = TapeRole.EXTRA, effect = READS, doc = "Begins a transaction.")
    static void begin(Caller caller, long handle) {
        SqlCall call = new SqlCall(caller, TRANSACTION);
        Database database = database(call, handle);
        TransactionGuard guard = TransactionGuard.of(caller);
        call.waiting(pause -> {
            guard.watch(new Open(database.begin(pause)));
            return true;
        });
    }

    @Builtin(name = "_sql_commit", tape = TapeRole.EXTRA, effect = READS, doc = "Commits the innermost transaction.")
    static void commit(Caller caller) {
        TransactionGuard guard = TransactionGuard.of(caller);
        new SqlCall(caller, TRANSACTION).waiting(pause -> {
            guard.take(Open.class).transaction.commit(pause);
            return true;
        });
    }
}
