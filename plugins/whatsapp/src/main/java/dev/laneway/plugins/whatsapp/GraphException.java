package dev.laneway.plugins.whatsapp;

import dev.laneway.sdk.channel.PlatformException;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A failed call to the Graph API. Meta's code says more than the status, which is 400 for most rate limits. */
final class GraphException extends PlatformException {
    private static final long serialVersionUID = 1L;

    /** The codes after which a later try can succeed, with the seconds to wait, since Meta names none. */
    private static final Map<Integer, Integer> PAUSES =
            Map.of(4, 60, 80007, 60, 80008, 60, 130429, 1, 131016, 5, 131056, 6, 131057, 60, 133004, 5);

    private static final Map<Integer, String> HINTS = Map.of(
            131030, "A test number writes only to the recipients that the app's API setup lists. ",
            131047, "The person has not written for 24 hours, and must do so first. ");

    private final int code;

    GraphException(int status, String description) {
        this(status, 0, description, Duration.ZERO);
    }

    private GraphException(int status, int code, String description, Duration retryAfter) {
        super("WhatsApp", status, description, retryAfter);
        this.code = code;
    }

    /** @param askedSeconds from the header {@code Retry-After}, or zero */
    static GraphException of(int status, int code, String description, long askedSeconds) {
        Duration pause = Duration.ofSeconds(Math.max(askedSeconds, PAUSES.getOrDefault(code, 0)));
        return new GraphException(PAUSES.containsKey(code) ? PUT_OFF : status, code, description, pause);
    }

    /** For an error in an answer, and for one in a failed status. */
    static String describe(JsonNode error) {
        if (!error.isObject()) {
            return "no reason was given";
        }
        int code = error.path("code").asInt(0);
        String message = error.path("message").asString(error.path("title").asString(""));
        String details = error.at("/error_data/details").asString("");
        return HINTS.getOrDefault(code, "")
                + (message.startsWith("(#") ? "" : "(#" + code + ") ")
                + message
                + (details.isEmpty() ? "" : ": " + details);
    }

    boolean isTokenRefused() {
        return code == 190 || status() == 401;
    }

    /** Whether the same call would fail again. */
    boolean isFinal() {
        return status() / 100 == 4 && status() != 429;
    }
}
