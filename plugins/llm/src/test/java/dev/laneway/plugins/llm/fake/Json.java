package dev.laneway.plugins.llm.fake;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Short ways to build and read JSON. */
final class Json {
    private Json() {}

    /** An object from alternating keys and values, in their order. */
    static ObjectNode object(@Nullable Object... keysAndValues) {
        ObjectNode object = JsonMapper.shared().createObjectNode();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            Object value = keysAndValues[i + 1];
            String key = String.valueOf(keysAndValues[i]);
            if (value instanceof String text) {
                object.put(key, text);
            } else {
                object.set(key, JsonMapper.shared().valueToTree(value));
            }
        }
        return object;
    }

    /** The value, or a missing node if the text is not JSON. */
    static JsonNode parse(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException e) {
            return JsonMapper.shared().missingNode();
        }
    }

    /** The string under this key, or "" if there is none. */
    static String string(JsonNode object, String key) {
        return object.path(key).stringValue("");
    }

    static String type(JsonNode object) {
        return string(object, "type");
    }

    static Stream<JsonNode> ofType(JsonNode array, String... types) {
        return array.valueStream().filter(element -> Arrays.asList(types).contains(type(element)));
    }

    /** The first key that is not among the known ones. */
    static Optional<String> unknownKey(JsonNode object, Set<String> known) {
        return object.propertyNames().stream()
                .filter(key -> !known.contains(key))
                .findFirst();
    }

    static Set<String> words(String separatedBySpaces) {
        return Set.of(separatedBySpaces.strip().split("\\s+"));
    }

    static String newId(String prefix) {
        return prefix + UUID.randomUUID().toString().replace("-", "");
    }
}
