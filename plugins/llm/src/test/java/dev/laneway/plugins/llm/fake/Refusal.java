package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service's answer to a request that it does not take. The message is the body. */
final class Refusal extends RuntimeException {
    private final int status;
    private final boolean foreseeable;

    Refusal(int status, Object body) {
        this(status, body.toString(), true);
    }

    private Refusal(int status, String body, boolean foreseeable) {
        super(body, null, false, false);
        this.status = status;
        this.foreseeable = foreseeable;
    }

    /** The error in the shape that this service gives to its errors. */
    static Refusal of(Protocol protocol, Service service, int status, String message) {
        return switch (protocol) {
            case OPENAI -> chat(service, status, message);
            case RESPONSES -> openAi(status, message, null, null);
            case ANTHROPIC -> anthropic(status, message);
            case OLLAMA -> new Refusal(status, object("error", message));
        };
    }

    static Refusal openAi(String message, @Nullable String param, @Nullable String code) {
        return openAi(400, message, param, code);
    }

    static Refusal openAi(int status, String message, @Nullable String param, @Nullable String code) {
        String type = status >= 500 ? "server_error" : status == 429 ? "requests" : "invalid_request_error";
        return new Refusal(
                status, object("error", object("message", message, "type", type, "param", param, "code", code)));
    }

    static Refusal mistral(int status, Object message, String type, @Nullable String code) {
        return new Refusal(
                status, object("object", "error", "message", message, "type", type, "param", null, "code", code));
    }

    static Refusal anthropic(int status, String message) {
        String type = switch (status) {
            case 401 -> "authentication_error";
            case 403 -> "permission_error";
            case 404 -> "not_found_error";
            case 413 -> "request_too_large";
            case 429 -> "rate_limit_error";
            case 529 -> "overloaded_error";
            default -> status >= 500 ? "api_error" : "invalid_request_error";
        };
        return new Refusal(status, object("type", "error", "error", object("type", type, "message", message)));
    }

    private static Refusal chat(Service service, int status, String message) {
        return switch (service) {
            case MISTRAL -> mistral(status, message, "invalid_request_error", null);
            case GEMINI ->
                new Refusal(
                        status,
                        List.of(object(
                                "error", object("code", status, "message", message, "status", "INVALID_ARGUMENT"))));
            case XAI -> new Refusal(status, object("code", "Client specified an invalid argument", "error", message));
            case OPENROUTER -> new Refusal(status, object("error", object("message", message, "code", status)));
            default -> openAi(status, message, null, null);
        };
    }

    /** The same refusal, for a rule that a client can learn only by being refused. It counts as no violation. */
    Refusal unforeseeable() {
        return new Refusal(status, body(), false);
    }

    boolean isForeseeable() {
        return foreseeable;
    }

    int status() {
        return status;
    }

    String body() {
        return String.valueOf(getMessage());
    }
}
