package dev.laneway.plugins.codex;

import java.io.IOException;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Codex answered a request with an error, so the request had no effect. The message is for the sender. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;
    private static final int OVERLOADED = -32001;
    private static final Pattern GONE = Pattern.compile(
            "no rollout found|thread not found|invalid (session|thread) id|failed to read session metadata");

    /** Faults of the machine or of Codex as a whole, which say nothing about one thread. */
    private static final Pattern PASSING = Pattern.compile(
            "(?i)overloaded|active writer|os error (?!2\\b)|database is locked|timed out|sandbox|failed to load config");

    private final String detail;

    Refusal(String method, JsonNode error, UnaryOperator<String> redact) {
        super(explain(method, error));
        detail = redact.apply(error.path("message").asString(""));
    }

    /** Codex's own words, for the log. */
    String detail() {
        return detail;
    }

    boolean mayPass() {
        return PASSING.matcher(detail).find();
    }

    boolean saysThreadIsGone() {
        return GONE.matcher(detail).find();
    }

    private static String explain(String method, JsonNode error) {
        if (error.at("/data/input_error_code").asString("").equals("input_too_large")) {
            return "the text is too long for it";
        }
        return error.path("code").asInt(0) == OVERLOADED
                ? "it is overloaded; try again in a moment"
                : "it refused " + method + "; the gateway's log has the cause";
    }
}
