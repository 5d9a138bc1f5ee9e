package dev.laneway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.SetupException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the database is. A user or a password inside the URL is taken out of it, and counts if none is given beside it.
 *
 * @param url such as {@code jdbc:postgresql://db/laneway}, with any options of the JDBC driver. The form that hosting
 *     services print, {@code postgres://user:password@db/laneway}, is taken too.
 */
public record PostgresSettings(
        String url, @Nullable String user, @Nullable String password) {
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?:[1-5]?\\d{1,4}|6[0-5]\\d{3}))?";
    private static final Pattern PLACE =
            Pattern.compile("(?<place>" + HOST + "(?:," + HOST + ")*/[^/?@]+)/?(?:\\?(?<options>.*))?");
    private static final Pattern WITH_LOGIN = Pattern.compile("(?<user>[^:/?]*)(?::(?<password>.*))?@" + PLACE);
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:jdbc:)?postgres(?:ql)?://(.*)");

    /** @throws SetupException if the URL has neither form. It does not repeat the URL, which may hold a password. */
    public PostgresSettings {
        Matcher scheme = SCHEME.matcher(url.strip());
        String rest = scheme.matches() ? scheme.group(1) : "";
        Matcher parts = PLACE.matcher(rest);
        if (!parts.matches()) {
            parts = WITH_LOGIN.matcher(rest);
            if (!parts.matches()) {
                throw new SetupException(
                        "store.url must name a PostgreSQL server and a database, as jdbc:postgresql://host:5432/laneway does.");
            }
            user = user != null ? user : decoded(parts.group("user").replace("+", "%2B"));
            if (password == null && parts.group("password") != null) {
                password = decoded(parts.group("password").replace("+", "%2B"));
            }
        }
        List<String> options = new ArrayList<>();
        for (String option : parts.group("options") == null
                ? new String[0]
                : parts.group("options").split("&", -1)) {
            String value = decoded(option.substring(option.indexOf('=') + 1));
            if (option.startsWith("user=")) {
                user = user != null ? user : value;
            } else if (option.startsWith("password=")) {
                password = password != null ? password : value;
            } else {
                options.add(option);
            }
        }
        url = "jdbc:postgresql://" + parts.group("place") + (options.isEmpty() ? "" : "?" + String.join("&", options));
    }

    /** The URL without its options, any of which may be a secret. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }

    /** A percent sign that begins no escape stands for itself. */
    private static String decoded(String part) {
        return URLDecoder.decode(part.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
