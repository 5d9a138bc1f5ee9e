package dev.laneway.plugins.codex;

import tools.jackson.databind.JsonNode;

/** Explains a failed turn to its sender. Codex's own words can hold the provider's address or part of a key. */
final class TurnFailure {
    private TurnFailure() {}

    /**
     * Whether the provider is unreachable, overloaded or rate-limited. A plain HTTP 500 does not count: one message may
     * cause it, and that must not hold up every conversation.
     */
    static boolean isOutage(JsonNode error) {
        String kind = kindOf(error);
        int status = statusOf(error);
        if (status != 0) {
            return status == 408 || status == 429 || status > 500;
        }
        return kind.equals("serverOverloaded")
                || kind.equals("rateLimitExceeded")
                || (isLostConnection(kind)
                        && !error.path("message").asString("").contains("Incomplete response"));
    }

    static String explain(JsonNode error) {
        String kind = kindOf(error);
        int status = statusOf(error);
        if (kind.equals("unauthorized") || status == 401 || status == 403) {
            return "The model's provider rejected Codex's login or key.";
        }
        if (kind.equals("rateLimitExceeded") || status == 429) {
            return "The model's provider limits the rate of Codex's requests.";
        }
        if (kind.equals("serverOverloaded")) {
            return "The model's provider is overloaded.";
        }
        if (kind.endsWith("LimitExceeded")) {
            return "Codex has reached a usage limit of the model's provider. Try again later.";
        }
        if (kind.equals("contextWindowExceeded")) {
            return "This conversation is too long for the model. Codex shortens it with your next message; if that"
                    + " fails too, start another with /new.";
        }
        // Codex has no kind for an answer that the provider ends early.
        String words = error.path("message").asString("");
        if (words.contains("reason: max_output_tokens")) {
            return "The model reached its limit for one answer before it had finished. Ask for less at a time.";
        }
        if (kind.matches(".*Policy(Violation)?|inferenceHookDenied") || words.contains("reason: content_filter")) {
            return "The model's provider refused this request.";
        }
        if (kind.equals("modelNotFound")) {
            return "The model's provider does not have the model that Codex asked for.";
        }
        if (status != 0) {
            return "The model's provider answered Codex with HTTP " + status + ".";
        }
        return isLostConnection(kind)
                ? "Codex could not reach the model."
                : "Codex could not finish the turn. The gateway's log has the cause.";
    }

    private static boolean isLostConnection(String kind) {
        return kind.endsWith("ConnectionFailed") || kind.equals("responseStreamDisconnected");
    }

    private static String kindOf(JsonNode error) {
        JsonNode info = error.path("codexErrorInfo");
        return info.isObject() ? String.join("", info.propertyNames()) : info.asString("");
    }

    private static int statusOf(JsonNode error) {
        return error.path("codexErrorInfo")
                .path(kindOf(error))
                .path("httpStatusCode")
                .asInt(0);
    }
}
