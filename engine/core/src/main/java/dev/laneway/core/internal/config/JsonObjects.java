package dev.laneway.core.internal.config;

import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads strict JSON objects that a plugin or a model wrote. */
public final class JsonObjects {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonObjects() {}

    /**
     * The members, as texts, numbers, booleans, lists and maps. One that is {@code null} is left out, at any depth.
     *
     * @throws IllegalArgumentException says what is wrong
     */
    public static Map<String, Object> parse(String json) {
        try {
            JsonNode tree = JSON.readTree(json);
            if (!tree.isObject()) {
                throw new IllegalArgumentException("it does not begin with {");
            }
            removeNullMembers(tree);
            return JSON.treeToValue(tree, new TypeReference<Map<String, Object>>() {});
        } catch (JacksonException malformed) {
            throw new IllegalArgumentException(malformed.getOriginalMessage(), malformed);
        }
    }

    /** The same object for a person to read: indented, with each name once, no needless escape, and no number rounded. */
    public static String indented(String json) {
        return JSON.reader()
                .with(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .readTree(json)
                .toPrettyString();
    }

    private static void removeNullMembers(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.removeNulls();
        }
        node.forEach(JsonObjects::removeNullMembers);
    }
}
