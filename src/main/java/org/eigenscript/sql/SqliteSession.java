package org.eigenscript.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;
import org.sqlite.BusyHandler;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;

/** A connection to a SQLite file, or to a database in memory. */
final class SqliteSession extends Session {
    private static final String LIBRARY_FOLDER = "org.sqlite.tmpdir";
    private static final long BUSY_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final Set<String> CHANGING_WORDS = Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "WITH");

    /** Why the native library could not be loaded, if it could not. */
    private static final @Nullable String LIBRARY_FAULT = loadLibrary();

    private final SQLiteConnection sqlite;
    private volatile boolean isCancelled;
    private long busySince;

    /** The last statement, if it changed rows and gave none, since a bulk load repeats it. */
    private @Nullable PreparedStatement lastChange;

    private @Nullable SqlText lastChangeText;

    private SqliteSession(SQLiteConnection sqlite) {
        super(sqlite);
        this.sqlite = sqlite;
    }

    /** The driver unpacks its library, and would leave it behind unless the JVM ended in good order. */
    private static @Nullable String loadLibrary() {
        String chosen = System.getProperty(LIBRARY_FOLDER);
        Path parent = Path.of(chosen == null ? System.getProperty("java.io.tmpdir") : chosen);
        try {
            Path folder = Files.createTempDirectory(parent, "eigen_sqlite_");
            System.setProperty(LIBRARY_FOLDER, folder.toString());
            try {
                SQLiteJDBCLoader.initialize();
                return null;
            } finally {
                System.getProperties().compute(LIBRARY_FOLDER, (_, _) -> chosen);
                remove(folder);
            }
        } catch (Exception | LinkageError e) {
            return Bytes.fromPlatform("cannot load SQLite, which must be able to write a library to '" + parent
                    + "' and run it (Java's property " + LIBRARY_FOLDER + " names another folder)");
        }
    }

    private static void remove(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    /**
     * @param file null for a database in memory
     * @param name what the script calls it
     */
    static Session open(@Nullable Path file, String name) throws SqlFailure {
        if (LIBRARY_FAULT != null) {
            throw SqlFailure.io(LIBRARY_FAULT);
        }
        SQLiteConfig config = new SQLiteConfig();
        config.enforceForeignKeys(true);
        config.setGetGeneratedKeys(false);
        boolean isNew = file != null && !Files.exists(file);
        SqliteSession session = null;
        try {
            // As a URI, so that no character of the name has a meaning.
            String url = JDBC.PREFIX + (file == null ? ":memory:" : file.toUri());
            session = new SqliteSession(JDBC.createConnection(url, config.toProperties()));
            session.prepare(isNew);
            return session;
        } catch (SQLException e) {
            if (session != null) {
                session.close();
            }
            throw SqlFailure.io("cannot open '" + name + "': " + wordsOf(e));
        }
    }

    private void prepare(boolean isNew) throws SQLException {
        BusyHandler.setHandler(sqlite, new BusyHandler() {
            @Override
            protected int callback(int earlierCalls) {
                return waitForLock(earlierCalls == 0) ? 1 : 0;
            }
        });
        // This reads the file, so one that is no database fails here.
        command("PRAGMA synchronous = EXTRA");
        if (isNew) {
            try {
                // One sync for a commit, and readers do not wait for a writer. A file that exists keeps its own mode.
                command("PRAGMA journal_mode = WAL");
            } catch (SQLiteException e) {
                // Busy means that another connection has made the file at the same moment.
                if (e.getResultCode() != SQLiteErrorCode.SQLITE_BUSY) {
                    throw e;
                }
            }
        }
    }

    private boolean waitForLock(boolean isFirstTry) {
        if (isFirstTry) {
            busySince = System.nanoTime();
            isCancelled = false;
        }
        LockSupport.parkNanos(RETRY_NANOS);
        return !isCancelled && System.nanoTime() - busySince < BUSY_NANOS;
    }

    @Override
    SqlText.Dialect dialect() {
        return SqlText.Dialect.SQLITE;
    }

    /** A transaction that took its lock only at its first write could find that it may no longer wait for it. */
    @Override
    String beginStatement() {
        return "BEGIN IMMEDIATE";
    }

    /** The driver does not pass on what SQLite knows, but SQLite refuses to begin twice. */
    @Override
    boolean isInTransaction() throws SQLException {
        try {
            command("BEGIN");
        } catch (SQLException nested) {
            return true;
        }
        command("ROLLBACK");
        return false;
    }

    @Override
    void cancel(boolean isOverdue) throws SQLException {
        isCancelled = true;
        sqlite.getDatabase().interrupt();
    }

    @Override
    String describe(SQLException failure) {
        return wordsOf(failure);
    }

    private static String wordsOf(SQLException failure) {
        String words = String.valueOf(failure.getMessage());
        if (failure instanceof SQLiteException refusal) {
            // The driver puts SQLite's words in brackets, after a general text of its own.
            String general = refusal.getResultCode() + " (";
            if (words.startsWith(general)) {
                words = words.substring(general.length(), words.length() - 1) + " ("
                        + refusal.getResultCode().name() + ")";
            }
        }
        return Bytes.fromPlatform(words);
    }

    @Override
    Answer runStatement(SqlText text, Query query) throws SQLException, SqlFailure {
        if (text.numbers().contains(0)) {
            requireParameters(text, 0, query);
        }
        PreparedStatement statement = statementFor(text);
        try {
            requireParameters(text, statement.getParameterMetaData().getParameterCount(), query);
            for (int i = 0; i < query.parameters().size(); i++) {
                Object parameter = query.parameters().get(i);
                if (parameter instanceof String bytes) {
                    String string = asText(bytes);
                    parameter = string == null ? Bytes.encode(bytes) : string;
                }
                statement.setObject(i + 1, parameter);
            }
            if (statement.execute()) {
                return read(statement, query);
            }
            if (!CHANGING_WORDS.contains(text.firstWord())) {
                // SQLite still has the count of an earlier statement.
                return Answer.changed(0);
            }
            Answer answer = Answer.changed(statement.getLargeUpdateCount());
            lastChange = statement;
            lastChangeText = text;
            return answer;
        } finally {
            if (lastChange == null) {
                statement.close();
            }
        }
    }

    private PreparedStatement statementFor(SqlText text) throws SQLException {
        PreparedStatement kept = lastChange;
        lastChange = null;
        if (kept != null && text.equals(lastChangeText)) {
            return kept;
        }
        if (kept != null) {
            kept.close();
        }
        return connection.prepareStatement(text.prepared());
    }

    @Override
    Answer runScript(SqlText text, Query query) throws SQLException, SqlFailure {
        if (query.wantedRows() > 0) {
            throw SqlFailure.value("a query of SQLite may hold only one statement");
        }
        try (Statement statement = connection.createStatement()) {
            return Answer.changed(statement.executeLargeUpdate(text.source));
        }
    }

    @Override
    Column column(ResultSet rows, int index) throws SQLException {
        boolean isBool = rows.getMetaData().getColumnTypeName(index).startsWith("BOOL");
        return () -> switch (rows.getObject(index)) {
            case null -> null;
            case Integer flag when isBool && (flag == 0 || flag == 1) -> flag == 1;
            case Double real -> numberOrName(real);
            case Number whole -> whole.longValue();
            case String string when string.indexOf('\uFFFD') < 0 -> Bytes.fromPlatform(string);
            default -> Bytes.decode(rows.getBytes(index));
        };
    }
}
