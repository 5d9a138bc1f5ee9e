package dev.laneway.plugins.codex;

import tools.jackson.databind.JsonNode;

/** Explains a failed turn to its sender. Codex's own words can hold the provider's address or part of a key. */
final class TurnFailure {
    private TurnFailure() {}

    static String explain(JsonNode error) {
        JsonNode info = error.path("codexErrorInfo");
        String kind = info.isObject() ? String.join("", info.propertyNames()) : info.asString("");
        int status = info.path(kind).path("httpStatusCode").asInt(0);
        if (kind.equals("unauthorized") || status == 401 || status == 403) {
            return "The model's provider rejected Codex's login or key.";
        }
        if (kind.endsWith("LimitExceeded") || status == 429) {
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
        return kind.endsWith("ConnectionFailed") || kind.equals("responseStreamDisconnected")
                ? "Codex could not reach the model."
                : "Codex could not finish the turn. The gateway's log has the cause.";
    }
}
