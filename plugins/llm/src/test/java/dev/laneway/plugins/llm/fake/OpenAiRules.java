package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Refusal.openAi;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What OpenAI demands in both of its dialects. */
final class OpenAiRules {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9_-]{1,64}");
    private static final int MOST_TOOLS = 128;
    private static final int LARGEST_IMAGE = 20 << 20;

    private OpenAiRules() {}

    static void onlyKeys(JsonNode object, String path, Set<String> known) {
        Json.unknownKey(object, known).ifPresent(key -> {
            throw openAi("Unknown parameter: '" + path + key + "'.", path + key, "unknown_parameter");
        });
    }

    static void require(boolean present, String param) {
        if (!present) {
            throw openAi("Missing required parameter: '" + param + "'.", param, "missing_required_parameter");
        }
    }

    static void oneOf(String value, String param, String... supported) {
        if (!List.of(supported).contains(value)) {
            throw openAi(
                    "Invalid value: '%s'. Supported values are: '%s'.".formatted(value, String.join("', '", supported)),
                    param,
                    "invalid_value");
        }
    }

    static void name(String name, String param) {
        if (!NAME.matcher(name).matches()) {
            throw openAi(
                    "Invalid '%s': string does not match pattern. Expected a string that matches the pattern '^[a-zA-Z0-9_-]+$'."
                            .formatted(param),
                    param,
                    "invalid_value");
        }
    }

    static void length(String value, String param, int most) {
        if (value.length() > most) {
            throw openAi(
                    "Invalid '%s': string too long. Expected a string with maximum length %d, but got a string with length %d instead."
                            .formatted(param, most, value.length()),
                    param,
                    "string_above_max_length");
        }
    }

    static void toolCount(ModelRequest request) {
        int count = request.body().path("tools").size();
        if (count > MOST_TOOLS) {
            Refusal refusal = openAi(
                    "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an array with length %d instead."
                            .formatted(count),
                    "tools",
                    "array_above_max_length");
            throw request.protocol() == Protocol.RESPONSES ? refusal : refusal.unforeseeable();
        }
    }

    static void schemas(ModelRequest request) {
        int index = 0;
        for (Map.Entry<String, JsonNode> tool : request.tools().entrySet()) {
            String fault = faultIn(tool.getValue());
            if (!fault.isEmpty()) {
                String function = request.protocol() == Protocol.RESPONSES ? "" : ".function";
                throw openAi(
                                "Invalid schema for function '" + tool.getKey() + "': " + fault,
                                "tools[" + index + "]" + function + ".parameters",
                                "invalid_function_parameters")
                        .unforeseeable();
            }
            index++;
        }
    }

    static void images(ModelRequest request) {
        for (String url : request.images()) {
            if (!url.startsWith("data:image/")
                    || url.length() / 4 * 3 > LARGEST_IMAGE
                    || Picture.read(url).isEmpty()) {
                throw openAi(
                        "You uploaded an unsupported image. Please make sure your image is below 20 MB in size and is of"
                                + " one the following formats: ['png', 'jpeg', 'gif', 'webp'].",
                        null,
                        "invalid_image_format");
            }
        }
    }

    private static String faultIn(JsonNode schema) {
        if (!Json.type(schema).equals("object")
                || List.of("oneOf", "anyOf", "allOf", "enum", "not").stream().anyMatch(schema::has)) {
            return "schema must have type 'object' and not have 'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level.";
        }
        return schema.has("properties") ? faultBelow(schema, "") : "In context=(), object schema missing properties.";
    }

    private static String faultBelow(JsonNode schema, String context) {
        String type = Json.type(schema);
        if (!Json.words("object array string number integer boolean null").contains(type) && !type.isEmpty()) {
            return "'" + type + "' is not valid under any of the given schemas.";
        }
        if (type.equals("array")) {
            return schema.has("items")
                    ? faultBelow(schema.path("items"), context + "'items', ")
                    : "In context=(" + context.replaceFirst(", $", "") + "), array schema missing items.";
        }
        return schema.path("properties")
                .propertyStream()
                .map(property ->
                        faultBelow(property.getValue(), context + "'properties', '" + property.getKey() + "', "))
                .filter(fault -> !fault.isEmpty())
                .findFirst()
                .orElse("");
    }
}
