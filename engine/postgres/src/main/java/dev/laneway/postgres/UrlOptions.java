package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.laneway.sdk.SetupException;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/**
 * What follows the question mark of a database's URL. The driver passes over an option that it does not know, so a
 * misspelt {@code sslmode} would leave the connection unprotected without a word.
 */
final class UrlOptions {
    /** Under the driver's names, and still encoded. */
    private final Map<String, String> values = new LinkedHashMap<>();

    /** @throws SetupException for an option that would have no effect. It repeats nothing that may be part of a secret. */
    UrlOptions(String query) {
        int count = 0;
        int unknown = 0;
        for (String option : Splitter.on('&').omitEmptyStrings().split(query)) {
            String[] pair = option.split("=", 2);
            Optional<String> name = driversName(pair[0]);
            count++;
            if (name.isEmpty() && unknown == 0) {
                unknown = count;
            }
            values.put(name.orElse(pair[0]), pair.length == 1 ? "" : withoutStrayPercents(pair[1]));
        }
        // A class that the URL names may have options of its own.
        if (unknown > 0 && values.keySet().stream().noneMatch(name -> name.matches("(?i).*(factory|classname)"))) {
            throw new SetupException("store.url has an option that PostgreSQL's JDBC driver does not know: number "
                    + unknown + " after the question mark. Write an & inside a value as %26.");
        }
        if (!values.getOrDefault("ssl", "").matches("(?i)|true|false")) {
            throw new SetupException("store.url has the option ssl, which must be true or false. Use sslmode instead.");
        }
    }

    static String decoded(String part) {
        return URLDecoder.decode(withoutStrayPercents(part), UTF_8);
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    Optional<String> remove(String name) {
        return Optional.ofNullable(values.remove(name)).map(UrlOptions::decoded);
    }

    /** With its question mark, or empty. */
    String query() {
        return values.isEmpty()
                ? ""
                : values.entrySet().stream()
                        .map(it -> it.getValue().isEmpty() ? it.getKey() : it.getKey() + "=" + it.getValue())
                        .collect(Collectors.joining("&", "?", ""));
    }

    /** Other drivers write the same names in another case, or with underscores. */
    private static Optional<String> driversName(String written) {
        String wanted = letters(written);
        return Stream.of(PGProperty.values())
                .map(PGProperty::getName)
                .filter(name -> letters(name).equals(wanted))
                .findFirst();
    }

    private static String letters(String name) {
        return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    /** A percent sign that begins no escape stands for itself. */
    private static String withoutStrayPercents(String part) {
        return part.replaceAll("%(?!\\p{XDigit}{2})", "%25");
    }
}
