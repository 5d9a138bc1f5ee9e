package dev.laneway.postgres;

import static dev.laneway.postgres.UrlOptions.decoded;

import dev.laneway.sdk.SetupException;
import java.util.Objects;
import java.util.Optional;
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
    /** From 1 to 65535. The driver would refuse any other, in words that repeat the whole URL. */
    private static final String PORT = "(?:[1-9]\\d{0,3}|[1-5]\\d{4}|6[0-4]\\d{3}|65[0-4]\\d\\d|655[0-2]\\d|6553[0-5])";

    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::" + PORT + ")?";
    private static final Pattern PLACE = Pattern.compile(
            "(?<place>" + HOST + "(?:," + HOST + ")*/(?:[^/?@%]|%\\p{XDigit}{2})+)/?(?:\\?(?<options>.*))?");
    private static final Pattern WITH_LOGIN = Pattern.compile("(?<user>[^:/?]*)(?::(?<password>.*))?@" + PLACE);
    private static final Pattern ON_THIS_MACHINE =
            Pattern.compile("(?i)jdbc:postgresql://(?:(?:localhost|127(?:\\.\\d+){3}|\\[::1])(?::\\d+)?,?)+/.*");
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:jdbc:)?postgres(?:ql)?://(.*)");

    /** @throws SetupException for another form or an unknown option. It does not repeat the URL, which may hold a password. */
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
        UrlOptions options = new UrlOptions(Objects.requireNonNullElse(parts.group("options"), ""));
        String userInUrl = options.remove("user").orElse(null);
        String passwordInUrl = options.remove("password").orElse(null);
        user = user != null ? user : userInUrl;
        password = password != null ? password : passwordInUrl;
        url = "jdbc:postgresql://" + parts.group("place") + options.query();
    }

    /** A sentence for the operator, if the server may be on another machine and the URL leaves its protection to chance. */
    public Optional<String> exposure() {
        UrlOptions options = new UrlOptions(url.replaceFirst("^[^?]*\\??", ""));
        return ON_THIS_MACHINE.matcher(url).matches() || options.has("sslmode") || options.has("ssl")
                ? Optional.empty()
                : Optional.of("The connection to the database " + this
                        + " may be unencrypted, and the server's certificate is not checked. Add the option"
                        + " sslmode=verify-full to store.url, or sslmode=prefer if you trust the network.");
    }

    /** The URL without its options, any of which may be a secret. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }
}
