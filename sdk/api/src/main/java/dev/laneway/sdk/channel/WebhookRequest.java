package dev.laneway.sdk.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.laneway.sdk.Route;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One HTTP request to a {@link WebhookChannel}. Anybody may have sent it. */
public final class WebhookRequest {
    private final String method;
    private final String account;
    private final Map<String, String> query;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final byte[] body;

    private WebhookRequest(Builder builder) {
        method = builder.method;
        account = builder.account;
        query = Map.copyOf(builder.query);
        headers.putAll(builder.headers);
        body = builder.body;
    }

    public static Builder builder(String method) {
        return new Builder(method);
    }

    /** In capitals, such as {@code POST}. */
    public String method() {
        return method;
    }

    /**
     * The last part of {@code /hooks/<channel>/<account>}, or {@link Route#DEFAULT_ACCOUNT}. An account that the operator
     * has configured has an adapter of its own, which gets its requests as those of the default account.
     */
    public String account() {
        return account;
    }

    /** The first value of a parameter of the query, decoded. */
    public Optional<String> query(String name) {
        return Optional.ofNullable(query.get(name));
    }

    /** The first value of a header. The name's case does not matter. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    /** The first value of each parameter of the query. */
    public Map<String, String> query() {
        return query;
    }

    /** The first value of each header. The case of a name does not matter. */
    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** Whether a header has exactly this value. The time that it takes tells nothing about the secret. */
    public boolean hasSecret(String header, String secret) {
        return header(header)
                .filter(given -> MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8)))
                .isPresent();
    }

    /** A copy of the bytes as they came, which is what a signature covers. */
    public byte[] body() {
        return body.clone();
    }

    public int bodyLength() {
        return body.length;
    }

    /** The body, read as UTF-8. */
    public String text() {
        return new String(body, UTF_8);
    }

    /** Leaves out the query, the headers and the body, since any of them may hold a secret. */
    @Override
    public String toString() {
        return method + " with " + body.length + " bytes";
    }

    /** Builds a {@link WebhookRequest}. */
    public static final class Builder {
        private final String method;
        private final Map<String, String> query = new HashMap<>();
        private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private String account = Route.DEFAULT_ACCOUNT;
        private byte[] body = {};

        private Builder(String method) {
            this.method = method.toUpperCase(Locale.ROOT);
        }

        public Builder account(String account) {
            this.account = requireNonNull(account, "account");
            return this;
        }

        public Builder query(String name, String value) {
            query.putIfAbsent(name, requireNonNull(value, "value"));
            return this;
        }

        public Builder header(String name, String value) {
            headers.putIfAbsent(name, requireNonNull(value, "value"));
            return this;
        }

        /** The caller must not change the bytes afterwards. */
        public Builder body(byte[] body) {
            this.body = requireNonNull(body, "body");
            return this;
        }

        public Builder body(String text) {
            return body(text.getBytes(UTF_8));
        }

        public WebhookRequest build() {
            return new WebhookRequest(this);
        }
    }
}
