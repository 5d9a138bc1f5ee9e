package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.string;
import static dev.laneway.plugins.llm.fake.Json.words;
import static dev.laneway.plugins.llm.fake.OpenAiRules.oneOf;
import static dev.laneway.plugins.llm.fake.OpenAiRules.onlyKeys;
import static dev.laneway.plugins.llm.fake.OpenAiRules.require;
import static dev.laneway.plugins.llm.fake.Refusal.openAi;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What OpenAI demands of a request to {@code /v1/responses}. This server stores nothing. */
final class ResponsesRules {
    private static final Set<String> REQUEST = words("""
            model input instructions tools tool_choice parallel_tool_calls stream stream_options store include
            max_output_tokens reasoning text temperature top_p truncation metadata user prompt_cache_key service_tier""");

    private ResponsesRules() {}

    static void check(ModelRequest request, Host host) {
        JsonNode body = request.body();
        onlyKeys(body, "", REQUEST);
        require(!body.path("input").isEmpty(), "input");
        if (body.path("max_output_tokens").asInt(16) < 16) {
            throw openAi(
                    "Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16, but got %d instead."
                            .formatted(request.maxOutputTokens()),
                    "max_output_tokens",
                    "integer_below_min_value");
        }
        for (int i = 0; i < body.path("tools").size(); i++) {
            tool(body.path("tools").path(i), "tools[" + i + "].");
        }
        OpenAiRules.toolCount(request);
        OpenAiRules.schemas(request);
        for (int i = 0; i < body.path("input").size(); i++) {
            item(body.path("input").path(i), "input[" + i + "].");
        }
        OpenAiRules.images(request);
        Pairing.check(
                request.rawMessages(),
                id -> openAi("No tool call found for function call output with call_id " + id + ".", "input", null),
                id -> openAi("No tool output found for function call " + id + ".", "input", null));
        reasoning(request, host);
    }

    private static void tool(JsonNode tool, String path) {
        oneOf(Json.type(tool), path + "type", "function");
        require(tool.has("name"), path + "name");
        onlyKeys(tool, path, words("type name description parameters strict"));
        OpenAiRules.name(string(tool, "name"), path + "name");
        if (tool.path("strict").asBoolean(false)
                && tool.at("/parameters/additionalProperties").asBoolean(true)) {
            throw openAi(
                    "Invalid schema for function '%s': In context=(), 'additionalProperties' is required to be supplied and to be false."
                            .formatted(string(tool, "name")),
                    path + "parameters",
                    "invalid_function_parameters");
        }
    }

    private static void item(JsonNode item, String path) {
        String type = item.path("type").asString("message");
        oneOf(type, path + "type", "message", "function_call", "function_call_output", "reasoning");
        switch (type) {
            case "message" -> {
                onlyKeys(item, path, words("type id role content status phase"));
                oneOf(string(item, "role"), path + "role", "assistant", "system", "developer", "user");
                parts(
                        item.path("content"),
                        path + "content",
                        string(item, "role").equals("assistant"));
            }
            case "function_call" -> {
                onlyKeys(item, path, words("type id call_id name arguments status"));
                require(!string(item, "call_id").isEmpty(), path + "call_id");
                require(item.path("arguments").isString(), path + "arguments");
                OpenAiRules.length(string(item, "call_id"), path + "call_id", 64);
                OpenAiRules.name(string(item, "name"), path + "name");
                if (!item.path("id").asString("fc").startsWith("fc")) {
                    throw openAi(
                            "Invalid '" + path + "id'. Expected an ID that begins with 'fc'.",
                            path + "id",
                            "invalid_value");
                }
            }
            case "function_call_output" -> {
                onlyKeys(item, path, words("type id call_id output status"));
                parts(item.path("output"), path + "output", false);
            }
            default -> {
                onlyKeys(item, path, words("type id summary content encrypted_content"));
                require(item.has("id"), path + "id");
                require(item.path("summary").isArray(), path + "summary");
            }
        }
    }

    private static void parts(JsonNode content, String path, boolean fromModel) {
        require(content.isString() || content.isArray(), path);
        for (JsonNode part : content) {
            if (fromModel) {
                oneOf(Json.type(part), path, "output_text", "refusal");
            } else {
                oneOf(Json.type(part), path, "input_text", "input_image", "input_file");
            }
            switch (Json.type(part)) {
                case "input_image" -> require(part.path("image_url").isString(), path + ".image_url");
                case "input_file" -> require(part.has("filename") && part.has("file_data"), path + ".filename");
                case "refusal" -> require(part.has("refusal"), path + ".refusal");
                default -> require(part.path("text").isString(), path + ".text");
            }
        }
    }

    /** A call needs the reasoning that led to it if it is sent with its id, or belongs to the turn under way. */
    private static void reasoning(ModelRequest request, Host host) {
        List<JsonNode> items = request.body().path("input").valueStream().toList();
        Set<String> ids = new HashSet<>();
        List<String> before = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            JsonNode item = items.get(i);
            String id = string(item, "id");
            List<JsonNode> later = items.subList(i + 1, items.size());
            if (!id.isEmpty() && !ids.add(id)) {
                throw openAi(
                        "Duplicate item found with id " + id + ". Remove duplicate items from your input.",
                        "input",
                        null);
            }
            if (Json.type(item).equals("reasoning")) {
                encrypted(item, host.issued(request, id));
                if (later.isEmpty() || !isFromModel(later.getFirst())) {
                    throw openAi(
                            "Item '" + id + "' of type 'reasoning' was provided without its required following item.",
                            "input",
                            null);
                }
                before.add(id);
            } else if (!isFromModel(item)) {
                before.clear();
            } else if (!id.isEmpty()
                    || later.stream().noneMatch(next -> string(next, "role").equals("user"))) {
                List<String> required = host.issued(request, id.isEmpty() ? string(item, "call_id") : id)
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList();
                if (!required.isEmpty() && !required.equals(before)) {
                    throw openAi(
                            "Item '%s' of type '%s' was provided without its required 'reasoning' item: '%s'."
                                    .formatted(id, Json.type(item), required.getFirst()),
                            "input",
                            null);
                }
            }
        }
    }

    private static void encrypted(JsonNode item, JsonNode given) {
        String id = string(item, "id");
        if (!item.hasNonNull("encrypted_content")) {
            throw openAi(
                    404,
                    "Item with id '" + id
                            + "' not found. Items are not persisted when `store` is set to false. Try again"
                            + " with `store` set to true, or remove this item from your input.",
                    "input",
                    null);
        }
        if (!item.path("encrypted_content").equals(given.path("encrypted_content"))) {
            throw openAi(
                    "The encrypted content for item " + id + " could not be verified.",
                    null,
                    "invalid_encrypted_content");
        }
    }

    private static boolean isFromModel(JsonNode item) {
        return string(item, "role").equals("assistant")
                || List.of("reasoning", "function_call").contains(Json.type(item));
    }
}
