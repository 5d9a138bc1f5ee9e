package dev.laneway.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Statements that travel to the server together, in one round trip. Texts are {@linkplain Texts escaped} on the way. */
final class Statements {
    private final StringJoiner sql = new StringJoiner(";\n");
    private final List<@Nullable Object> arguments = new ArrayList<>();
    private final List<Reader> readers = new ArrayList<>();

    static <T> List<T> list(Connection connection, String sql, Row<T> mapper, @Nullable Object... arguments)
            throws SQLException {
        Statements one = new Statements();
        List<T> found = one.query(sql, mapper, arguments);
        one.run(connection);
        return found;
    }

    static <T> Optional<T> first(Connection connection, String sql, Row<T> mapper, @Nullable Object... arguments)
            throws SQLException {
        return list(connection, sql, mapper, arguments).stream().findFirst();
    }

    /** Whether the statement gives a row. */
    static boolean any(Connection connection, String sql, @Nullable Object... arguments) throws SQLException {
        return first(connection, sql, row -> true, arguments).isPresent();
    }

    static void run(Connection connection, String sql, @Nullable Object... arguments) throws SQLException {
        new Statements().add(sql, arguments).run(connection);
    }

    Statements add(String statement, @Nullable Object... values) {
        return add(statement, rows -> {}, values);
    }

    /** The list is filled when the statements run. */
    <T> List<T> query(String statement, Row<T> mapper, @Nullable Object... values) {
        List<T> found = new ArrayList<>();
        add(
                statement,
                rows -> {
                    while (rows.next()) {
                        found.add(mapper.read(rows));
                    }
                },
                values);
        return found;
    }

    void run(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.toString())) {
            for (int i = 0; i < arguments.size(); i++) {
                statement.setObject(i + 1, escaped(arguments.get(i)));
            }
            boolean hasRows = statement.execute();
            for (Reader reader : readers) {
                if (hasRows) {
                    reader.read(Texts.unescaping(statement.getResultSet()));
                }
                hasRows = statement.getMoreResults();
            }
        }
    }

    private Statements add(String statement, Reader reader, @Nullable Object[] values) {
        sql.add(statement);
        Collections.addAll(arguments, values);
        readers.add(reader);
        return this;
    }

    private static @Nullable Object escaped(@Nullable Object argument) {
        if (argument instanceof String[] texts) {
            @Nullable String[] escaped = new String[texts.length];
            for (int i = 0; i < texts.length; i++) {
                escaped[i] = texts[i] == null ? null : Texts.escape(texts[i]);
            }
            return escaped;
        }
        return argument instanceof String text ? Texts.escape(text) : argument;
    }

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Reader {
        void read(ResultSet rows) throws SQLException;
    }
}
