package org.eigenscript.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/** One connection. One thread uses it at a time, though any may {@link #cancel}. */
abstract class Session {
    /** Reads a column of the current row. */
    interface Column {
        @Nullable
        Object read() throws SQLException;
    }

    final Connection connection;

    private String lastSql = "";
    private @Nullable SqlText lastText;

    Session(Connection connection) {
        this.connection = connection;
    }

    abstract SqlText.Dialect dialect();

    abstract String beginStatement();

    abstract boolean isInTransaction() throws SQLException;

    /** Ends the statement that is running. */
    abstract void cancel(boolean isOverdue) throws SQLException;

    /** The database's own words. */
    abstract String describe(SQLException failure);

    abstract Column column(ResultSet rows, int index) throws SQLException;

    abstract Answer runStatement(SqlText text, Query query) throws SQLException, SqlFailure;

    /** Runs several statements, with no parameters. */
    abstract Answer runScript(SqlText text, Query query) throws SQLException, SqlFailure;

    /** A statement that is run again at once gives the same object. */
    final SqlText parse(String sql) throws SqlFailure {
        if (lastText == null || !sql.equals(lastSql)) {
            lastText = parseAfresh(sql);
            lastSql = sql;
        }
        return lastText;
    }

    private SqlText parseAfresh(String sql) throws SqlFailure {
        String text = asText(sql);
        if (text == null || text.indexOf('\0') >= 0) {
            throw SqlFailure.value("the statement is not UTF-8 text");
        }
        // An editor may have put a byte-order mark before a file of statements.
        SqlText parsed = new SqlText(text.startsWith("\uFEFF") ? text.substring(1) : text, dialect());
        if (parsed.isEmpty()) {
            throw SqlFailure.value("the statement is empty");
        }
        return parsed;
    }

    final Answer run(SqlText text, Query query) throws SQLException, SqlFailure {
        if (!text.isScript()) {
            return runStatement(text, query);
        }
        if (!query.parameters().isEmpty() || !text.numbers().isEmpty()) {
            throw SqlFailure.value("a text with parameters may hold only one statement");
        }
        return runScript(text, query);
    }

    /** Runs a statement of our own. */
    final void command(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    final boolean isClosed() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    final void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // What was committed stays, and nothing else was meant to.
        }
    }

    /** Null for bytes that are not UTF-8. */
    static @Nullable String asText(String bytes) {
        String text = Bytes.toPlatform(bytes);
        return text.indexOf('\uFFFD') < 0 || Bytes.fromPlatform(text).equals(bytes) ? text : null;
    }

    /** @param placeholders how many the statement has */
    static void requireParameters(SqlText text, int placeholders, Query query) throws SqlFailure {
        int given = query.parameters().size();
        if (text.numbers().contains(0)) {
            throw SqlFailure.value("placeholders start at $1");
        }
        if (given != placeholders) {
            throw SqlFailure.value("too " + (given > placeholders ? "many" : "few") + " parameters (got " + given
                    + " for " + placeholders + (placeholders == 1 ? " placeholder" : " placeholders")
                    + (placeholders == 0 ? "; write them as $1, $2 and so on, outside quotes)" : ")"));
        }
    }

    /** Reads to the end even if no more is wanted, since a write that gives rows may fail at its end. */
    final Answer read(Statement statement, Query query) throws SQLException {
        try (ResultSet result = statement.getResultSet()) {
            ResultSetMetaData shape = result.getMetaData();
            List<String> names = new ArrayList<>();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                names.add(Bytes.fromPlatform(shape.getColumnLabel(i)));
                columns.add(column(result, i));
            }
            List<List<@Nullable Object>> rows = new ArrayList<>();
            long count = 0;
            while (result.next()) {
                if (count++ < query.wantedRows()) {
                    List<@Nullable Object> row = new ArrayList<>(columns.size());
                    for (Column column : columns) {
                        row.add(column.read());
                    }
                    rows.add(row);
                }
            }
            return new Answer(names, rows, count);
        }
    }

    /** A number, or the name of what a script has no number for. */
    static Object numberOrName(double number) {
        return Double.isFinite(number) ? (Object) number : Double.toString(number);
    }
}
