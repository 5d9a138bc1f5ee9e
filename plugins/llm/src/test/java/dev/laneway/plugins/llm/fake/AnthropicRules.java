package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.string;
import static dev.laneway.plugins.llm.fake.Json.words;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What Anthropic demands of a request to {@code /v1/messages}. {@link ThinkingRules} has the part on thinking. */
final class AnthropicRules {
    private static final Set<String> REQUEST = words("""
            model messages system max_tokens stream tools tool_choice thinking output_config cache_control temperature
            top_p top_k stop_sequences metadata service_tier""");
    private static final Map<String, Set<String>> BLOCKS = Map.of(
            "text", words("type text citations cache_control"),
            "image", words("type source cache_control"),
            "document", words("type source title context citations cache_control"),
            "tool_use", words("type id name input caller cache_control"),
            "tool_result", words("type tool_use_id content is_error cache_control"),
            "thinking", words("type thinking signature"),
            "redacted_thinking", words("type data"));

    private final ModelRequest request;
    private final Host host;
    private final Set<String> callIds = new HashSet<>();
    private int breakpoints;

    AnthropicRules(ModelRequest request, Host host) {
        this.request = request;
        this.host = host;
    }

    void check() {
        JsonNode body = request.body();
        demand(request.headers().containsKey("anthropic-version"), "anthropic-version: header is required");
        if (Long.parseLong(request.headers().getOrDefault("content-length", "0")) > 32_000_000) {
            throw Refusal.anthropic(413, "Request exceeds the maximum allowed number of bytes.");
        }
        keys(body, "", REQUEST);
        demand(body.path("max_tokens").asInt(0) > 0, "max_tokens: Field required");
        demand(!body.path("messages").isEmpty(), "messages: at least one message is required");
        if (body.path("system").isArray()) {
            blocks(body.path("system"), "system", "text");
        }
        tools(body.path("tools"));
        for (int i = 0; i < body.path("messages").size(); i++) {
            message(body.path("messages").path(i), "messages." + i);
        }
        demand(
                string(body.at("/messages/0"), "role").equals("user"),
                "messages: first message must use the \"user\" role");
        demand(
                host.paused || !request.rawMessages().getLast().role().equals("assistant"),
                "This model does not support assistant message prefill. The conversation must end with a user message.");
        demand(
                breakpoints <= 4,
                "A maximum of 4 blocks with cache_control may be provided. Found " + breakpoints + ".");
        Pairing.check(
                request.rawMessages(),
                id -> invalid("messages: unexpected `tool_use_id` found in `tool_result` blocks: " + id),
                id -> invalid(
                        "messages: `tool_use` ids were found without `tool_result` blocks immediately after: " + id));
        ThinkingRules.check(request, host);
    }

    static Refusal invalid(String message) {
        return Refusal.anthropic(400, message);
    }

    static void demand(boolean condition, String message) {
        if (!condition) {
            throw invalid(message);
        }
    }

    private void tools(JsonNode tools) {
        demand(request.tools().size() == tools.size(), "tools: Tool names must be unique.");
        for (int i = 0; i < tools.size(); i++) {
            String path = "tools." + i + ".custom.";
            JsonNode schema = tools.path(i).path("input_schema");
            keys(tools.path(i), path, words("type name description input_schema strict cache_control"));
            demand(
                    string(tools.path(i), "name").matches("[a-zA-Z0-9_-]{1,128}"),
                    path + "name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'");
            demand(Json.type(schema).equals("object"), path + "input_schema.type: Input should be 'object'");
            if (schema.has("oneOf") || schema.has("allOf") || schema.has("anyOf")) {
                throw invalid(path
                                + "input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level")
                        .unforeseeable();
            }
            if (!schema.path("properties").propertyNames().stream()
                    .allMatch(key -> key.matches("[a-zA-Z0-9_.-]{1,64}"))) {
                throw invalid(
                                path
                                        + "input_schema.properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'")
                        .unforeseeable();
            }
        }
    }

    private void message(JsonNode message, String path) {
        String role = string(message, "role");
        JsonNode content = message.path("content");
        keys(message, path + ".", words("role content"));
        demand(List.of("user", "assistant").contains(role), path + ": Unexpected role \"" + role + "\".");
        demand(
                content.isString() ? !content.asString().isBlank() : !content.isEmpty(),
                path + ": all messages must have non-empty content except for the optional final assistant message");
        if (role.equals("user")) {
            blocks(content, path + ".content", "text", "image", "document", "tool_result");
            demand(
                    content.valueStream()
                            .dropWhile(block -> Json.type(block).equals("tool_result"))
                            .noneMatch(block -> Json.type(block).equals("tool_result")),
                    path + ": `tool_use` ids were found without `tool_result` blocks immediately after");
        } else {
            blocks(content, path + ".content", "text", "tool_use", "thinking", "redacted_thinking");
        }
    }

    private void blocks(JsonNode content, String contentPath, String... types) {
        for (int i = 0; i < content.size(); i++) {
            JsonNode block = content.path(i);
            String type = Json.type(block);
            demand(
                    List.of(types).contains(type),
                    "%s.%d: Input tag '%s' found using 'type' does not match any of the expected tags"
                            .formatted(contentPath, i, type));
            String path = contentPath + "." + i + "." + type + ".";
            keys(block, path, BLOCKS.get(type));
            switch (type) {
                case "text" ->
                    demand(
                            !string(block, "text").isBlank(),
                            "messages: text content blocks must contain non-whitespace text");
                case "image" -> image(block.path("source"), path + "source.base64");
                case "document" ->
                    demand(
                            block.at("/source/data").asString("").startsWith("JVBER"),
                            path + "source: The PDF specified was not valid.");
                case "tool_result" -> blocks(block.path("content"), path + "content", "text", "image", "document");
                case "tool_use" -> {
                    demand(
                            string(block, "id").matches("[a-zA-Z0-9_-]+"),
                            path + "id: String should match pattern '^[a-zA-Z0-9_-]+$'");
                    demand(callIds.add(string(block, "id")), path + "id: `tool_use` ids must be unique");
                    demand(!string(block, "name").isEmpty(), path + "name: String should have at least 1 character");
                    demand(block.path("input").isObject(), path + "input: Input should be a valid dictionary");
                }
                default -> {}
            }
        }
    }

    private void image(JsonNode source, String path) {
        String data = string(source, "data");
        String claimed = string(source, "media_type");
        demand(
                claimed.matches("image/(jpeg|png|gif|webp)"),
                path + ".media_type: Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'");
        int megabytes = host.service == Service.BEDROCK ? 5 : 10;
        demand(
                data.length() <= megabytes << 20,
                "%s: image exceeds %d MB maximum: %d bytes > %d bytes"
                        .formatted(path, megabytes, data.length(), megabytes << 20));
        Picture picture = Picture.read(data).orElseThrow(() -> invalid("Could not process image"));
        demand(
                picture.mediaType().equals(claimed),
                path + ".data: Image does not match the provided media type " + claimed);
        boolean many = request.images().size() > 20;
        demand(
                Math.max(picture.width(), picture.height()) <= (many ? 2000 : 8000),
                path + ".data: At least one of the image dimensions exceed max allowed size"
                        + (many ? " for many-image requests: 2000 pixels" : ": 8000 pixels"));
    }

    private void keys(JsonNode object, String path, Set<String> known) {
        Json.unknownKey(object, known).ifPresent(key -> {
            throw invalid(path + key + ": Extra inputs are not permitted");
        });
        if (object.has("cache_control")) {
            breakpoints++;
            demand(
                    Json.type(object.path("cache_control")).equals("ephemeral"),
                    path + "cache_control.type: Input should be 'ephemeral'");
        }
    }
}
