package org.eigenscript.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.testing.Scripts;
import org.eigenscript.testing.Scripts.Result;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest {
    @TempDir
    Path folder;

    private Result run(String source, String... arguments) throws IOException {
        Files.writeString(folder.resolve("script.eigs"), """
                import sql
                import store
                db is sql.connect of "sqlite:a.db"
                notes is store.open of "notes.db"
                sql.execute of [db, "CREATE TABLE IF NOT EXISTS t (n)"]
                """ + source);
        return Scripts.runIn(folder, List.of(arguments), Scripts.INTERPRETED, "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "exit of 3",
                "sql.value of [db, \"WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c\"]",
                "sql.execute of [sql.connect of \"sqlite:a.db\", \"DELETE FROM t\"]",
                "thread_join of (spawn of [(shared) => sql.value of [shared, \"SELECT 1\"], db])",
                "thread_join of (spawn of [(shared) => store.count of [shared, \"c\"], notes])"
            })
    void anExitOrATimeLimitEndsEveryWaitAndRollsBack(String lastStep) throws IOException {
        Result stopped = run("""
                define change() as:
                    sql.execute of [db, "INSERT INTO t VALUES (1)"]
                    store.put of [notes, "c", {}]
                    %s
                store.transaction of [notes, () => sql.transaction of [db, change]]
                """.formatted(lastStep), "--timeout", "0.5", "script.eigs");
        assertTrue(stopped.exitCode() != 0, stopped.toString());
        assertFalse(stopped.stderr().contains("SQLITE_"), stopped.stderr());
        assertEquals(
                new Result(0, "[0, 0]\n", ""),
                run(
                        "print of [sql.execute of [db, \"DELETE FROM t\"], store.count of [notes, \"c\"]]\n",
                        "script.eigs"));
    }
}
