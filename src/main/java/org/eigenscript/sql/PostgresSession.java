package org.eigenscript.sql;

import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.NumberText;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.PgResultSet;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A connection to PostgreSQL. Values travel as text both ways, and the server works out the type of each parameter. */
final class PostgresSession extends Session {
    private static final Set<Integer> NUMBER_TYPES =
            Set.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.REAL, Types.DOUBLE, Types.NUMERIC);

    private PostgresSession(Connection connection) {
        super(connection);
    }

    static Session open(PostgresAddress address) throws SqlFailure {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "eigenscript");
        // The server keeps no statements, which would fail after a change to their tables, and behind a pooler.
        properties.setProperty("prepareThreshold", "0");
        properties.setProperty("binaryTransfer", "false");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("cancelSignalTimeout", "1");
        properties.setProperty("connectTimeout", address.properties().getProperty("loginTimeout"));
        properties.putAll(address.properties());
        try {
            return new PostgresSession(Objects.requireNonNull(new Driver().connect(address.jdbcUrl(), properties)));
        } catch (SQLException e) {
            throw SqlFailure.io("cannot connect: " + wordsOf(e));
        }
    }

    @Override
    SqlText.Dialect dialect() {
        return SqlText.Dialect.POSTGRES;
    }

    @Override
    String beginStatement() {
        return "BEGIN";
    }

    @Override
    boolean isInTransaction() {
        return ((BaseConnection) connection).getTransactionState() != TransactionState.IDLE;
    }

    @Override
    void cancel(boolean isOverdue) throws SQLException {
        if (isOverdue) {
            connection.abort(Runnable::run);
        } else {
            ((BaseConnection) connection).cancelQuery();
        }
    }

    @Override
    String describe(SQLException failure) {
        return wordsOf(failure);
    }

    private static String wordsOf(SQLException failure) {
        ServerErrorMessage server = failure instanceof PSQLException refusal ? refusal.getServerErrorMessage() : null;
        Throwable cause = failure.getCause();
        String words;
        if (server != null) {
            words = server.getSeverity() + ":  " + server.getMessage() + " (SQLSTATE " + server.getSQLState() + ")";
        } else if (cause instanceof UnknownHostException) {
            words = "unknown host " + cause.getMessage();
        } else {
            words = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        }
        return Bytes.fromPlatform(words);
    }

    @Override
    Answer runStatement(SqlText text, Query query) throws SQLException, SqlFailure {
        List<Integer> numbers = text.numbers();
        int highest = numbers.stream().reduce(0, Math::max);
        requireParameters(text, highest, query);
        if (numbers.size() < highest) {
            throw SqlFailure.value("the statement leaves out a placeholder below $" + highest);
        }
        try (PreparedStatement statement = connection.prepareStatement(text.prepared())) {
            for (int i = 0; i < numbers.size(); i++) {
                int number = numbers.get(i);
                statement.setObject(i + 1, textOf(query.parameters().get(number - 1), number), Types.OTHER);
            }
            if (query.parameters().stream().anyMatch(Boolean.class::isInstance)) {
                bindBoolsAsNumbers(statement, numbers, query);
            }
            return statement.execute() ? read(statement, query) : Answer.changed(statement.getLargeUpdateCount());
        }
    }

    private static @Nullable String textOf(@Nullable Object parameter, int number) throws SqlFailure {
        if (parameter instanceof String bytes) {
            String text = asText(bytes);
            if (text == null || text.indexOf('\0') >= 0) {
                throw SqlFailure.value(
                        "parameter $" + number + " has a zero byte or is not UTF-8, as PostgreSQL needs");
            }
            return text;
        }
        return parameter instanceof Double real ? NumberText.of(real) : parameter == null ? null : parameter.toString();
    }

    /** A bool stands for 1 or 0 where a number is needed. */
    private static void bindBoolsAsNumbers(PreparedStatement statement, List<Integer> numbers, Query query)
            throws SQLException {
        ParameterMetaData types = statement.getParameterMetaData();
        for (int i = 0; i < numbers.size(); i++) {
            if (query.parameters().get(numbers.get(i) - 1) instanceof Boolean truth
                    && NUMBER_TYPES.contains(types.getParameterType(i + 1))) {
                statement.setObject(i + 1, truth ? "1" : "0", Types.OTHER);
            }
        }
    }

    /** Gives the rows of the last statement. */
    @Override
    Answer runScript(SqlText text, Query query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            Answer last = Answer.changed(0);
            long changed = 0;
            for (boolean hasRows = statement.execute(text.source);
                    hasRows || statement.getLargeUpdateCount() >= 0;
                    hasRows = statement.getMoreResults()) {
                last = hasRows ? read(statement, query) : Answer.changed(statement.getLargeUpdateCount());
                changed += hasRows ? 0 : last.count();
            }
            return new Answer(last.columns(), last.rows(), changed);
        }
    }

    @Override
    Column column(ResultSet rows, int index) throws SQLException {
        // JDBC's own ways to ask for a type send queries of their own.
        int type = ((PgResultSet) rows).getColumnOID(index);
        return () -> {
            String text = rows.getString(index);
            if (text == null) {
                return null;
            }
            return switch (type) {
                case Oid.BOOL -> text.equals("t");
                case Oid.INT2, Oid.INT4, Oid.INT8, Oid.OID -> Long.valueOf(text);
                case Oid.FLOAT4, Oid.FLOAT8 -> numberOrName(Double.parseDouble(text));
                default -> Bytes.fromPlatform(text);
            };
        };
    }
}
