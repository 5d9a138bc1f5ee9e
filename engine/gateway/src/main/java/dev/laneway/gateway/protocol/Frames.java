package dev.laneway.gateway.protocol;

import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** Reads requests, and writes responses and events. */
final class Frames {
    static final String UNREADABLE = "A frame must be a JSON object with an id, at most 32 deep and of 20,000 tokens.";

    private Frames() {}

    /** Empty if the frame has no id under which it could be answered. */
    static Optional<Request> read(String frame) {
        return read(() -> Wire.JSON.readTree(frame));
    }

    static Optional<Request> read(InputStream frame) {
        return read(() -> Wire.JSON.readTree(frame));
    }

    private static Optional<Request> read(Supplier<JsonNode> parse) {
        try {
            JsonNode root = parse.get();
            JsonNode id = root.path("id");
            return id.isString() || id.isIntegralNumber()
                    ? Optional.of(new Request(id.asString(), new Params(root)))
                    : Optional.empty();
        } catch (JacksonException malformed) {
            return Optional.empty();
        }
    }

    /** The id of a frame of which only the beginning was kept, if it is there. */
    static Optional<String> idIn(String beginning) {
        try (JsonParser parser = Wire.JSON.createParser(beginning)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken value = parser.nextToken();
                if (name.equals("id") && value.isScalarValue()) {
                    return Optional.of(parser.getString());
                }
                parser.skipChildren();
            }
            return Optional.empty();
        } catch (JacksonException cutShort) {
            return Optional.empty();
        }
    }

    static String response(String id, Object payload) {
        return Wire.JSON.writeValueAsString(new Response("res", id, true, payload, null));
    }

    static String refusal(String id, Refusal refusal) {
        return Wire.JSON.writeValueAsString(new Response("res", id, false, null, refusal.error()));
    }

    /** Events carry no frame {@code seq}, so one text serves every client that names the session alike. */
    static String event(String name, Object payload) {
        return Wire.JSON.writeValueAsString(new Event("event", name, payload));
    }

    private record Response(
            String type, String id, boolean ok, @Nullable Object payload, Refusal.@Nullable Json error) {}

    private record Event(String type, String event, Object payload) {}

    /** A frame that can be answered, though it may yet be wrong. */
    record Request(String id, Params frame) {
        String method() {
            if (!frame.text("type").equals("req")) {
                throw Refusal.invalid("A client's frames have the type \"req\".");
            }
            return frame.text("method");
        }

        Params params() {
            return frame.object("params");
        }
    }
}
