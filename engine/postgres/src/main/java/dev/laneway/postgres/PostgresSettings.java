package dev.laneway.postgres;

import org.jspecify.annotations.Nullable;

/**
 * Where the database is.
 *
 * @param url such as {@code jdbc:postgresql://db/laneway}, with any options of the JDBC driver
 */
public record PostgresSettings(
        String url, @Nullable String user, @Nullable String password) {
    /** The URL without its options, any of which may be a secret. */
    @Override
    public String toString() {
        return url.replaceFirst("//.*@", "//").replaceFirst("\\?.*", "");
    }
}
