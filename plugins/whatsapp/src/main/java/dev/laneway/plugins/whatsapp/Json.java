package dev.laneway.plugins.whatsapp;

import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Meta's JSON as trees, since it gains members with every version. */
final class Json {
    private Json() {}

    /** A missing node if the bytes are not JSON. */
    static JsonNode read(byte[] bytes) {
        try {
            return JsonMapper.shared().readTree(bytes);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }

    static byte[] bytes(JsonNode json) {
        return JsonMapper.shared().writeValueAsBytes(json);
    }

    /** The first of these members that has a text, or an empty text. A name may be a path with slashes. */
    static String text(JsonNode json, String... names) {
        for (String name : names) {
            JsonNode member = json.at("/" + name);
            if (member.isValueNode() && !member.isNull() && !member.asString().isEmpty()) {
                return member.asString();
            }
        }
        return "";
    }
}
