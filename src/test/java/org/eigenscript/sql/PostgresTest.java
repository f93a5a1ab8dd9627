package org.eigenscript.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eigenscript.platform.Bytes;
import org.eigenscript.testing.Expectations;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts against a real PostgreSQL. */
class PostgresTest {
    private static final String PRELUDE = """
            import sql
            define attempt(action) as:
                try:
                    print of (action of null)
                catch e:
                    print of f"{e.kind}: {e.message}"
            """;

    private static PostgresServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        server = new PostgresServer();
    }

    @AfterAll
    static void stop() throws Exception {
        if (server != null) {
            server.stop();
        }
    }

    private static Map<String, String> with(String... pairs) {
        Map<String, String> env = new HashMap<>(Scripts.INTERPRETED);
        env.put("DATABASE_URL", server.url());
        for (int i = 0; i < pairs.length; i += 2) {
            env.put(pairs[i], pairs[i + 1]);
        }
        return env;
    }

    private static void check(String source) {
        new Expectations(source).check(Scripts.run(PRELUDE + source, with()));
    }

    private Result run(String source, Map<String, String> env, String... arguments) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), PRELUDE + source);
        return Scripts.runIn(folder, List.of(arguments), env, "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"builtins", "statements", "transactions"})
    void itAnswersAsSqliteDoes(String topic) throws IOException {
        Path script = Path.of("tests/eigs/sql/either_" + topic + ".eigs");
        new Expectations(Bytes.decode(Files.readAllBytes(script))).check(Scripts.runFile(script, with()));
    }

    @Test
    void aValueFollowsItsColumnsType() {
        check("""
                db is sql.connect of null
                define show(expressions, parameters is null) as:
                    print of (values of (sql.query_one of [db, "SELECT " + expressions, parameters]))
                show of "1::int2 a, 2::oid b, 0.1::float4 c, 1e-300::float8 d, 1.10 e"  # expect: [1, 2, 0.1, 1e-300, "1.10"]
                show of "'NaN'::float8 a, '-inf'::float4 b, null::bool c"  # expect: ["NaN", "-Infinity", null]
                for i in range of 7:
                    row is sql.query_one of [db, "SELECT date '2024-02-29' a, ARRAY[1,2] b, 'ab'::bytea c, B'1' d"]
                print of (values of row)  # expect: ["2024-02-29", "{1,2}", "\\\\x6162", "1"]
                show of ["$1::text a, $2::int b, $3::jsonb c, $4::bool d", [true, true, false, 0]]  # expect: ["true", 1, "false", false]
                show of ["$1::int8::text a, $2::numeric b, $3::date + 1 c", [1e18, 0.1, "2024-02-28"]]  # expect: ["1000000000000000000", "0.1", "2024-02-29"]
                attempt of (() => show of ["$1", [str_from_bytes of ([255])]])  # expect: value: sql.query_one: parameter $1 has a zero byte or is not UTF-8, as PostgreSQL needs
                attempt of (() => show of ["$1::int", ["x"]])  # expect: io: sql.query_one: ERROR:  invalid input syntax for type integer: "x" (SQLSTATE 22P02)
                attempt of (() => show of ["$2", [1, 2]])  # expect: value: sql.query_one: the statement leaves out a placeholder below $2
                show of ["$1::jsonb ? $2 a, $1?'z' b, $$ $3; ' $$ c, $t$ $$ $t$ d, E'\\\\' $4' e, 1 a$5 /* /* */ $6 */", [json_encode of {"k": 1}, "k"]]
                # expect: [true, false, " $3; ' ", " $$ ", "' $4", 1]
                print of (sql.value of [db, "SET application_name = 'x?'; SHOW application_name"])  # expect: x?
                """);
    }

    @Test
    void onlyTheModuleReplacesALostConnection() {
        check("""
                [db, admin] is [sql.connect of null, sql.connect of null]
                define end(pid) as:
                    sql.value of [admin, "SELECT pg_terminate_backend($1, 60000)", [pid]]
                define kind(action) as:
                    try:
                        action of null
                    catch e:
                        return e.kind
                define cut_off() as:
                    sql.execute of [db, "CREATE TABLE lost (n INT)"]
                    end of (sql.value of [db, "SELECT pg_backend_pid()"])
                    print of [kind of (() => sql.value of [db, "SELECT 1"]) for i in range of 2]  # expect: ["io", "io"]
                print of (kind of (() => sql.transaction of [db, cut_off]))  # expect: io
                print of (sql.value of [db, "SELECT to_regclass('lost')"])  # expect: null

                db_connect of null
                end of (db_query_value of "SELECT pg_backend_pid()")
                print of (kind of (() => db_execute of "SELECT 1"))  # expect: io
                attempt of (() => db_execute of "SELECT 1")  # expect: io: db_execute: not connected: the connection was lost
                db_connect of null
                print of (db_query_value of "SELECT 1")  # expect: 1
                """);
    }

    @Test
    void othersRunWhileAStatementWaits() {
        check("""
                import gc
                db is sql.connect of [null, {"connections": 2}]
                holder is sql.connect of null
                sql.value of [holder, "SELECT pg_advisory_lock(7)"]
                waiter is spawn of [(shared) => sql.execute of [shared, "SELECT pg_advisory_lock(7)"], db]
                loop while (sql.value of [db, "SELECT count(*) FROM pg_locks WHERE NOT granted"]) == 0:
                    gc.collect of null
                sql.close of holder
                print of (thread_join of waiter)  # expect: 1
                """);
    }

    @Test
    void aThreadThatNeverClosesItsHandlesDoesNotUseUpTheServer() {
        check("""
                define work(count) as:
                    return sum of [sql.value of [sql.connect of null, "SELECT 1"] for i in range of count]
                print of (thread_join of (spawn of [work, 80]))  # expect: 80
                """);
    }

    @Test
    void aTimeLimitEndsAStatementAndItsTransaction() throws IOException {
        String source = """
                db is sql.connect of null
                sql.transaction of [db, () => sql.execute of [db, "CREATE TABLE late (n INT); SELECT pg_sleep(3600)"]]
                """;
        Result stopped = run(source, with(), "--timeout", "1", "script.eigs");
        assertTrue(stopped.exitCode() != 0 && !stopped.stderr().contains("SQLSTATE"), stopped.stderr());
        // This would wait for the other's lock.
        check("print of (sql.execute of [sql.connect of null, \"CREATE TABLE late (n INT)\"])  # expect: 0\n");
    }

    @Test
    void aReplayReachesNoDatabase() throws IOException {
        String source = """
                print of (db_connect of null)
                print of (db_execute of "CREATE TABLE taped (n FLOAT8)")
                db is sql.connect of null
                sql.transaction of [db, () => print of (sql.query of [db, "INSERT INTO taped VALUES (random()) RETURNING n, true AS yes"])]
                print of [db_query_value of "SELECT n FROM taped", db_query_json of "SELECT n FROM taped"]
                attempt of (() => sql.value of [db, "SELECT nonsense"])
                attempt of (() => db_execute of 5)
                print of (sql.execute_many of [db, "INSERT INTO taped VALUES ($1)", [[1], [2]]])
                sql.close of db
                """;
        Result recorded = run(source, with("EIGS_TRACE", "run.tape"), "script.eigs");
        assertEquals(7, recorded.stdout().lines().count(), recorded.toString());
        assertFalse(Files.readString(folder.resolve("run.tape")).contains("p%40ss"));
        assertEquals(recorded, run(source, with("EIGS_REPLAY", "run.tape"), "script.eigs"));
        check("print of (sql.value of [sql.connect of null, \"SELECT count(*) FROM taped\"])  # expect: 3\n");
    }

    @Test
    void aRefusalNamesItsCauseAndNoPassword() throws IOException {
        String source = "print of (db_connect of null)\n";
        assertEquals(
                "{\"status\": \"connected\"}\n",
                run(source, with("DATABASE_URL", server.settings()), "script.eigs")
                        .stdout());
        assertEquals(
                "{\"status\": \"error\", \"message\": \"cannot connect: FATAL:  password authentication failed for user"
                        + " \\\"tester\\\" (SQLSTATE 28P01)\"}\n",
                run(source, with("DATABASE_URL", server.url().replace("p%40ss", "wrong")), "script.eigs")
                        .stdout());
        String withoutTls = run(source, with("DATABASE_URL", server.url() + "?sslmode=require"), "script.eigs")
                .stdout();
        assertTrue(withoutTls.contains("does not support SSL"), withoutTls);
    }
}
