package dev.laneway.plugins.llm.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A tool's parameters in the one form that all providers take: a plain object with plain keys. Mending only ever
 * loosens a schema, since the server checks the arguments anyway.
 *
 * @param note what the plain form cannot say, for the tool's description; may be empty
 * @param serverKeys the server's own key for each that had to be renamed
 */
record Parameters(JsonObjectSchema schema, String note, Map<String, String> serverKeys) {
    /** Anthropic's rule. */
    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z0-9_.-]{1,64}");

    static Parameters of(JsonNode given, UnaryOperator<String> redact) throws UnusableTool {
        boolean isAbsent = given.isMissingNode() || given.isNull() || given.booleanValue();
        JsonNode type = given.path("type");
        if (!isAbsent
                && (!given.isObject() || (type.isTextual() && !type.asText().equalsIgnoreCase("object")))) {
            throw new UnusableTool("its inputSchema does not describe an object");
        }
        SchemaMender mender = new SchemaMender(given);
        Shape shape = Shape.of(given, mender, new ArrayList<>());

        Map<String, String> modelKeys = new HashMap<>();
        Map<String, String> serverKeys = new HashMap<>();
        Map<String, JsonSchemaElement> properties = new LinkedHashMap<>();
        for (Map.Entry<String, Set<JsonNode>> property : shape.properties.entrySet()) {
            String own = property.getKey();
            String key = own;
            for (int copy = 1; !isFree(key, own, shape, serverKeys); copy++) {
                key = ToolNames.acceptable(copy == 1 ? own : own + "_" + copy);
            }
            if (!key.equals(own)) {
                serverKeys.put(key, own);
            }
            modelKeys.put(own, key);
            properties.put(key, raw(anyOf(property.getValue(), mender), redact));
        }
        Map<String, JsonSchemaElement> definitions = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> definition : mender.definitions().entrySet()) {
            definitions.put(definition.getKey(), raw(definition.getValue(), redact));
        }
        return new Parameters(
                JsonObjectSchema.builder()
                        .addProperties(properties)
                        .required(keysOf(shape.required, modelKeys))
                        .definitions(definitions)
                        .build(),
                noteOn(shape.choices, modelKeys),
                serverKeys);
    }

    /** @param arguments a JSON object, as the model wrote it */
    Map<String, Object> forServer(String arguments) {
        ObjectNode renamed = Json.object();
        Json.tree(arguments).forEachEntry((key, value) -> renamed.set(serverKeys.getOrDefault(key, key), value));
        return Json.toMap(renamed);
    }

    private static boolean isFree(String key, String own, Shape shape, Map<String, String> serverKeys) {
        return PLAIN_KEY.matcher(key).matches()
                && (key.equals(own) || !(shape.properties.containsKey(key) || serverKeys.containsKey(key)));
    }

    private static JsonNode anyOf(Set<JsonNode> forms, SchemaMender mender) throws UnusableTool {
        if (forms.size() == 1) {
            return mender.mend(forms.iterator().next());
        }
        ObjectNode union = Json.object();
        union.putArray("anyOf").addAll(forms);
        return mender.mend(union);
    }

    /** LangChain4j's own types would lose limits, formats and defaults. */
    private static JsonSchemaElement raw(JsonNode schema, UnaryOperator<String> redact) throws UnusableTool {
        String redacted = redact.apply(schema.toString());
        if (!Json.tree(redacted).isObject()) {
            throw new UnusableTool("its schema holds a secret that cannot be taken out");
        }
        return JsonRawSchema.from(redacted);
    }

    private static List<String> keysOf(Set<String> own, Map<String, String> modelKeys) {
        return own.stream().filter(modelKeys::containsKey).map(modelKeys::get).toList();
    }

    private static String noteOn(List<List<Set<String>>> choices, Map<String, String> modelKeys) {
        return choices.stream()
                .map(choice -> choice.stream()
                        .map(required -> String.join(", ", keysOf(required, modelKeys)))
                        .distinct()
                        .toList())
                .filter(sets -> sets.size() > 1 && !sets.contains(""))
                .map(sets -> "Give one of these sets of parameters: (" + String.join("), (", sets) + ").")
                .collect(Collectors.joining("\n"));
    }

    /** The properties of an object, gathered from all the branches of its schema. */
    private static final class Shape {
        /** Each with the forms that the branches give it. */
        private final Map<String, Set<JsonNode>> properties = new LinkedHashMap<>();

        private final Set<String> required = new LinkedHashSet<>();
        /** For each oneOf or anyOf, what each of its branches requires. */
        private final List<List<Set<String>>> choices = new ArrayList<>();

        /** @param enclosing the schemas that led here, which a reference may lead back to */
        static Shape of(JsonNode schema, SchemaMender mender, List<JsonNode> enclosing) throws UnusableTool {
            Shape shape = new Shape();
            if (!schema.isObject() || enclosing.contains(schema)) {
                return shape;
            }
            mender.step(enclosing.size());
            enclosing.add(schema);
            schema.path("properties").forEachEntry((key, property) -> {
                if (!SchemaMender.isForbidden(property)) {
                    shape.formsOf(key).add(property);
                }
            });
            schema.path("required").forEach(key -> shape.required.add(key.asText()));
            shape.include(of(mender.target(schema), mender, enclosing));
            for (JsonNode part : schema.path("allOf")) {
                shape.include(of(part, mender, enclosing));
            }
            for (String keyword : List.of("oneOf", "anyOf")) {
                List<Shape> branches = new ArrayList<>();
                for (JsonNode branch : schema.path(keyword)) {
                    branches.add(of(branch, mender, enclosing));
                }
                shape.includeAnyOf(branches);
            }
            for (String keyword : List.of("then", "else")) {
                shape.addProperties(of(schema.path(keyword), mender, enclosing));
            }
            enclosing.removeLast();
            return shape;
        }

        private void include(Shape part) {
            addProperties(part);
            required.addAll(part.required);
            choices.addAll(part.choices);
        }

        private void includeAnyOf(List<Shape> branches) {
            if (!branches.isEmpty()) {
                branches.forEach(this::addProperties);
                branches.getFirst().required.stream()
                        .filter(key -> branches.stream().allMatch(branch -> branch.required.contains(key)))
                        .forEach(required::add);
                choices.add(branches.stream().map(branch -> branch.required).toList());
            }
        }

        private void addProperties(Shape other) {
            other.properties.forEach((key, forms) -> formsOf(key).addAll(forms));
        }

        private Set<JsonNode> formsOf(String key) {
            return properties.computeIfAbsent(key, absent -> new LinkedHashSet<>());
        }
    }
}
