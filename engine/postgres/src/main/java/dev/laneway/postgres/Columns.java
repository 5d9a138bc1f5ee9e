package dev.laneway.postgres;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Carries any number of rows in one statement, as an array for each column, so that it is planned and started once. */
final class Columns {
    private final List<Column> columns;

    /** @param declaration names with spaces between them. {@code #} after a name marks a number, and {@code ?} a flag. */
    Columns(String declaration) {
        columns = Arrays.stream(declaration.strip().split("\\s+"))
                .map(word -> new Column(
                        word.replaceAll("[#?]", ""),
                        word.endsWith("#") ? Type.NUMBER : word.endsWith("?") ? Type.FLAG : Type.TEXT))
                .toList();
    }

    /** The names with commas between them, each after the prefix. */
    String names(String prefix) {
        return columns.stream().map(column -> prefix + column.name()).collect(joining(", "));
    }

    /** A table named {@code given}, for a FROM clause whose parameters are the {@link #arrays}. */
    String given() {
        return columns.stream()
                .map(column -> "?::" + column.type().sql + "[]")
                .collect(joining(", ", "unnest(", ") AS given (" + names("") + ")"));
    }

    Object[] arrays(List<@Nullable Object[]> rows) {
        Object[] arrays = new Object[columns.size()];
        for (int column = 0; column < arrays.length; column++) {
            @Nullable Object[] array = columns.get(column).type().array.apply(rows.size());
            for (int row = 0; row < array.length; row++) {
                Object value = rows.get(row)[column];
                array[row] = value instanceof Integer small ? Long.valueOf(small.longValue()) : value;
            }
            arrays[column] = array;
        }
        return arrays;
    }

    /** Reads a row of either database that has these columns in this order. */
    @Nullable
    Object[] read(ResultSet row) throws SQLException {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = switch (columns.get(i).type()) {
                case NUMBER -> row.getLong(i + 1);
                case FLAG -> row.getBoolean(i + 1);
                case TEXT -> row.getString(i + 1);
            };
            values[i] = row.wasNull() ? null : value;
        }
        return values;
    }

    private record Column(String name, Type type) {}

    @SuppressWarnings("ImmutableEnumChecker") // A constructor holds no state.
    private enum Type {
        NUMBER("bigint", Long[]::new),
        FLAG("boolean", Boolean[]::new),
        TEXT("text", String[]::new);

        final String sql;
        final IntFunction<Object[]> array;

        Type(String sql, IntFunction<Object[]> array) {
            this.sql = sql;
            this.array = array;
        }
    }
}
