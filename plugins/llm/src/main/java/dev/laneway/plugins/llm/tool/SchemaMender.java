package dev.laneway.plugins.llm.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Copies parts of one tool's schema without what providers refuse. A keyword that breaks JSON Schema 2020-12 is left
 * out, an array always has {@code items}, and every reference leads into {@link #definitions()}.
 */
final class SchemaMender {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_STEPS = 20_000;
    private static final Set<String> TYPES =
            Set.of("object", "array", "string", "number", "integer", "boolean", "null");

    private final JsonNode root;
    private final Map<String, String> namesByReference = new HashMap<>();
    private final Queue<Map.Entry<String, JsonNode>> unmended = new ArrayDeque<>();
    private int steps;

    SchemaMender(JsonNode root) {
        this.root = root;
    }

    /** Whether this is the schema {@code false}, which no value meets. */
    static boolean isForbidden(JsonNode schema) {
        return schema.isBoolean() && !schema.booleanValue();
    }

    ObjectNode mend(JsonNode schema) throws UnusableTool {
        return mend(schema, 0);
    }

    /** What the mended parts refer to, by its name under {@code $defs}. Call it once, and last. */
    Map<String, JsonNode> definitions() throws UnusableTool {
        Map<String, JsonNode> definitions = new LinkedHashMap<>();
        for (var next = unmended.poll(); next != null; next = unmended.poll()) {
            definitions.put(next.getKey(), mend(next.getValue()));
        }
        return definitions;
    }

    /** What the schema's {@code $ref} points at, or a missing node. Nothing is ever fetched. */
    JsonNode target(JsonNode schema) {
        String reference = schema.path("$ref").asText();
        try {
            return reference.startsWith("#")
                    ? root.at(URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8))
                    : MissingNode.getInstance();
        } catch (IllegalArgumentException noPointer) {
            return MissingNode.getInstance();
        }
    }

    /** Bounds the work, which references can make exponential in the schema's size. */
    void step(int depth) throws UnusableTool {
        if (depth > MAX_DEPTH || ++steps > MAX_STEPS) {
            throw new UnusableTool("its schema is too large or nested too deeply");
        }
    }

    private ObjectNode mend(JsonNode schema, int depth) throws UnusableTool {
        step(depth);
        ObjectNode mended = Json.object();
        for (Map.Entry<String, JsonNode> field : schema.properties()) {
            String keyword = field.getKey();
            JsonNode value = field.getValue();
            switch (keyword) {
                case "$ref" -> putReference(mended, schema);
                case "type" -> putType(mended, value);
                case "properties", "patternProperties", "dependentSchemas" -> {
                    ObjectNode members = mended.putObject(keyword);
                    for (Map.Entry<String, JsonNode> member : value.properties()) {
                        if (!isForbidden(member.getValue())) {
                            members.set(member.getKey(), mend(member.getValue(), depth + 1));
                        }
                    }
                }
                case "allOf", "anyOf", "prefixItems" -> putAll(mended, keyword, value, depth);
                case "oneOf" -> {
                    putAll(mended, keyword, value, depth);
                    // Loosened branches may overlap, and then no value would meet exactly one.
                    if (mended.has(keyword) && !value.equals(mended.get(keyword))) {
                        mended.set("anyOf", mended.remove(keyword));
                    }
                }
                case "items" -> {
                    if (value.isArray()) {
                        putAll(mended.putObject(keyword), "anyOf", value, depth);
                    } else {
                        mended.set(keyword, mend(value, depth + 1));
                    }
                }
                case "additionalProperties", "unevaluatedProperties", "unevaluatedItems" ->
                    mended.set(keyword, value.isBoolean() ? value : mend(value, depth + 1));
                case "then", "else", "contains", "propertyNames" -> mended.set(keyword, mend(value, depth + 1));
                // Loosening these would tighten the whole.
                case "not", "if" -> {
                    if (value.equals(mend(value, depth + 1))) {
                        mended.set(keyword, value);
                    }
                }
                default -> {
                    if (isSound(keyword, value)) {
                        mended.set(keyword, value);
                    }
                }
            }
        }
        List<String> required = schema.path("required")
                .valueStream()
                .map(JsonNode::asText)
                .filter(mended.path("properties")::has)
                .distinct()
                .toList();
        if (!required.isEmpty()) {
            required.forEach(mended.putArray("required")::add);
        }
        if (mended.path("type").toString().contains("array") && !mended.has("items")) {
            mended.putObject("items");
        }
        return mended;
    }

    /** Whether a keyword that holds no schema is known, and has a value of its type. */
    private static boolean isSound(String keyword, JsonNode value) {
        return switch (keyword) {
            case "title", "description", "format", "pattern", "contentEncoding", "contentMediaType" ->
                value.isTextual();
            case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf" -> value.isNumber();
            case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties" ->
                value.isIntegralNumber() && value.asLong() >= 0;
            case "uniqueItems", "deprecated", "nullable", "readOnly", "writeOnly" -> value.isBoolean();
            case "enum", "examples" -> value.isArray() && !value.isEmpty();
            case "const", "default", "example" -> true;
            default -> false;
        };
    }

    private void putAll(ObjectNode mended, String keyword, JsonNode schemas, int depth) throws UnusableTool {
        if (schemas.isArray() && !schemas.isEmpty()) {
            ArrayNode all = mended.putArray(keyword);
            for (JsonNode schema : schemas) {
                all.add(mend(schema, depth + 1));
            }
        }
    }

    private static void putType(ObjectNode mended, JsonNode given) {
        List<String> types = (given.isArray() ? given.valueStream().toList() : List.of(given))
                .stream()
                        .map(type -> type.asText().toLowerCase(Locale.ROOT))
                        .distinct()
                        .toList();
        if (given.isNull() || types.isEmpty() || !TYPES.containsAll(types)) {
            return;
        }
        if (types.size() == 1) {
            mended.put("type", types.getFirst());
        } else {
            types.forEach(mended.putArray("type")::add);
        }
    }

    /** LangChain4j sends definitions only under {@code $defs}, and the root that others point into is rebuilt. */
    private void putReference(ObjectNode mended, JsonNode schema) {
        if (!leadsToSchema(schema)) {
            return;
        }
        String reference = schema.path("$ref").asText();
        if (!namesByReference.containsKey(reference)) {
            String last = ToolNames.acceptable(reference.substring(reference.lastIndexOf('/') + 1));
            String name = last;
            for (int copy = 2; name.isEmpty() || namesByReference.containsValue(name); copy++) {
                name = last + "_" + copy;
            }
            namesByReference.put(reference, name);
            unmended.add(Map.entry(name, target(schema)));
        }
        mended.put("$ref", "#/$defs/" + namesByReference.get(reference));
    }

    private boolean leadsToSchema(JsonNode schema) {
        Set<String> followed = new HashSet<>();
        for (JsonNode at = schema; at.has("$ref"); at = target(at)) {
            if (!followed.add(at.path("$ref").asText())) {
                return false;
            }
        }
        return target(schema).isObject();
    }
}
