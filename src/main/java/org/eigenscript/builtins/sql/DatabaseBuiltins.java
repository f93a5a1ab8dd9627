package org.eigenscript.builtins.sql;

import static org.eigenscript.vm.library.Builtin.Effect.READS;

import java.util.List;
import org.eigenscript.heap.Lists;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.values.Value;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.json.JsonQuoting;
import org.eigenscript.sql.Databases;
import org.eigenscript.sql.Query;
import org.eigenscript.sql.SqlFailure;
import org.eigenscript.vm.library.Builtin;
import org.eigenscript.vm.library.Builtin.TapeRole;
import org.eigenscript.vm.library.Caller;

/** These share one connection to a [SQL database](sql.md#the-db-builtins); a `statement` is SQL, or a list of SQL and the values of `$1`, `$2` and so on. */
final class DatabaseBuiltins {
    private DatabaseBuiltins() {}

    @Builtin(
            name = "db_connect",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc =
                    "Connects to `DATABASE_URL`. Returns JSON text whose `status` is `connected`, `no_database` or `error`, the last two with a `message`.")
    static String connect(Caller caller) {
        SqlCall call = new SqlCall(caller, "db_connect");
        String url = call.defaultUrl();
        if (url.isEmpty()) {
            return failed("no_database", SqlCall.URL_VARIABLE + " is not set");
        }
        Databases databases = call.databases();
        Host host = caller.host();
        try {
            return call.attempt(_ -> {
                databases.connect(url, host);
                return "{\"status\": \"connected\"}";
            });
        } catch (SqlFailure e) {
            return failed("error", String.valueOf(e.getMessage()));
        }
    }

    private static String failed(String status, String message) {
        return "{\"status\": \"" + status + "\", \"message\": " + JsonQuoting.USUAL.quote(message) + "}";
    }

    @Builtin(name = "db_execute", tape = TapeRole.EXTRA, effect = READS, doc = "Runs a statement. Returns `\"ok\"`.")
    static String execute(Caller caller, long statement) {
        run(caller, "db_execute", statement, 0);
        return "ok";
    }

    @Builtin(
            name = "db_query_value",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc = "The first column of the first row, or `\"\"` if there is no row.")
    static long queryValue(Caller caller, long statement) {
        Rows rows = run(caller, "db_query_value", statement, 1);
        return rows.isEmpty() ? Strings.of(caller.heap(), "") : rows.firstValue();
    }

    @Builtin(
            name = "db_query_json",
            tape = TapeRole.EXTRA,
            effect = READS,
            doc = "All the rows, as the JSON text of a list of objects.")
    static long queryJson(Caller caller, long statement) {
        return run(caller, "db_query_json", statement, Integer.MAX_VALUE).json();
    }

    private static Rows run(Caller caller, String name, long statement, int wantedRows) {
        SqlCall call = new SqlCall(caller, name);
        Query query = Value.isList(statement) && Lists.size(statement) > 0
                ? new Query(call.text(Lists.get(statement, 0)), call.parameters(statement, 1), wantedRows)
                : new Query(call.text(statement), List.of(), wantedRows);
        Databases databases = call.databases();
        return new Rows(call, call.waiting(pause -> databases.implicit().run(pause, query)));
    }
}
