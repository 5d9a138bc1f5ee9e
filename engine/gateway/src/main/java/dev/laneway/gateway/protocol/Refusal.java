package dev.laneway.gateway.protocol;

import dev.laneway.core.message.Excerpts;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a request was not carried out, as its client is told. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Json error;

    private Refusal(Json error) {
        super(error.message(), null, false, false);
        this.error = error;
    }

    static Refusal invalid(String message) {
        return new Refusal(new Json("INVALID_REQUEST", message, null, null));
    }

    /** For an action whose object is no longer as the caller says that it saw it. */
    static Refusal changed(String how) {
        return invalid(how + " Nothing was done.").detailed("reason", "changed");
    }

    static Refusal adminOnly(String method) {
        return new Refusal(new Json(
                "FORBIDDEN", "Only the admin may call " + method + ".", null, Map.of("code", "MISSING_SCOPE")));
    }

    static Refusal unavailable(String message, boolean retryable) {
        return new Refusal(new Json("UNAVAILABLE", message, retryable, null));
    }

    /** What a client typed, short and on one line, for the words of a refusal. */
    static String quote(String typed) {
        return "\"" + Excerpts.oneLine(typed, 60) + "\"";
    }

    Refusal detailed(String name, String value) {
        return new Refusal(new Json(error.code(), error.message(), error.retryable(), Map.of(name, value)));
    }

    Json error() {
        return error;
    }

    record Json(
            String code,
            String message,
            @Nullable Boolean retryable,
            @Nullable Map<String, String> details) {}
}
