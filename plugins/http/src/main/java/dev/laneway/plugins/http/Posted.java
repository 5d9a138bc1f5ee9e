package dev.laneway.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.sdk.channel.WebhookRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/**
 * What a client asks for.
 *
 * @param waitLimit for how long it wants to wait for the outcome, if at all
 */
record Posted(String id, String chat, String text, Optional<Duration> waitLimit) {
    static final Duration LONGEST_WAIT = Duration.ofMinutes(4);

    private static final int NAME_LENGTH = 200;
    private static final List<String> FIELDS = List.of("id", "chat", "text");
    private static final Pattern WAIT = Pattern.compile("(\\d{1,9})(ms|s|m)");
    private static final String SHAPE = "The body must be one JSON object with the strings id, chat and text";

    /** Throws an {@link IllegalArgumentException} that says what the client has to change. */
    static Posted from(WebhookRequest request) {
        Map<String, String> fields = fieldsOf(request.body());
        return new Posted(
                field(fields, "id", NAME_LENGTH),
                field(fields, "chat", NAME_LENGTH),
                field(fields, "text", Integer.MAX_VALUE),
                request.query("wait").map(Posted::duration));
    }

    private static Map<String, String> fieldsOf(byte[] body) {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser json = Json.FACTORY.createParser(ObjectReadContext.empty(), body)) {
            require(json.nextToken() == JsonToken.START_OBJECT, SHAPE + ".");
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                require(FIELDS.contains(name), SHAPE + ", and has another field.");
                require(json.nextToken() == JsonToken.VALUE_STRING, name + " must be a string.");
                require(fields.put(name, json.getString()) == null, name + " is given twice.");
            }
            require(json.nextToken() == null, SHAPE + ", with nothing after it.");
        } catch (JacksonException e) {
            throw new IllegalArgumentException("The body is not JSON: " + e.getOriginalMessage(), e);
        }
        return fields;
    }

    private static String field(Map<String, String> fields, String name, int maxLength) {
        String value = fields.getOrDefault(name, "");
        require(!value.isBlank(), name + " is missing or empty.");
        require(value.length() <= maxLength, name + " has at most " + maxLength + " characters.");
        require(UTF_8.newEncoder().canEncode(value), name + " holds half of a surrogate pair.");
        return value;
    }

    private static Duration duration(String written) {
        Matcher parts = WAIT.matcher(written);
        require(parts.matches(), "wait must be a time such as 500ms, 30s or 2m.");
        long amount = Long.parseLong(parts.group(1));
        Duration wait = switch (parts.group(2)) {
            case "ms" -> Duration.ofMillis(amount);
            case "s" -> Duration.ofSeconds(amount);
            default -> Duration.ofMinutes(amount);
        };
        require(wait.compareTo(LONGEST_WAIT) <= 0, "wait is at most " + LONGEST_WAIT.toMinutes() + "m.");
        return wait;
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
