package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.string;
import static dev.laneway.plugins.llm.fake.OpenAiRules.oneOf;
import static dev.laneway.plugins.llm.fake.OpenAiRules.onlyKeys;
import static dev.laneway.plugins.llm.fake.OpenAiRules.require;
import static dev.laneway.plugins.llm.fake.Refusal.openAi;

import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The form of a Chat Completions request. {@link ChatServiceRules} has what each service adds. */
final class ChatRules {
    private static final Set<String> REQUEST = Json.words("""
            model messages tools tool_choice parallel_tool_calls stream stream_options max_tokens max_completion_tokens
            temperature top_p stop seed n user store metadata reasoning_effort response_format presence_penalty
            frequency_penalty prompt_cache_key service_tier""");
    private static final Set<String> MESSAGE = Json.words("role content name");
    private static final Set<String> RESULT = Json.words("role content name tool_call_id");
    private static final Set<String> ANSWER = Json.words(
            "role content name refusal tool_calls reasoning reasoning_content reasoning_details extra_content");
    private static final Set<String> CALL = Json.words("id type function index extra_content");
    private static final Set<String> FUNCTION = Json.words("name description parameters strict");

    private ChatRules() {}

    static void check(ModelRequest request, Host host) {
        JsonNode body = request.body();
        onlyKeys(body, "", REQUEST);
        require(!body.path("messages").isEmpty(), "messages");
        if (body.has("tools") && body.path("tools").isEmpty()) {
            throw openAi(
                    "Invalid 'tools': empty array. Expected an array with minimum length 1.", "tools", "empty_array");
        }
        for (int i = 0; i < body.path("tools").size(); i++) {
            JsonNode tool = body.path("tools").path(i);
            oneOf(Json.type(tool), "tools[" + i + "].type", "function");
            require(tool.has("function"), "tools[" + i + "].function");
            onlyKeys(tool.path("function"), "tools[" + i + "].function.", FUNCTION);
            OpenAiRules.name(string(tool.path("function"), "name"), "tools[" + i + "].function.name");
        }
        for (int i = 0; i < body.path("messages").size(); i++) {
            message(body.path("messages").path(i), "messages[" + i + "]");
        }
        Pairing.check(
                request.rawMessages(),
                id -> openAi(
                        "Invalid parameter: messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
                        "messages",
                        null),
                id -> openAi(
                        "An assistant message with 'tool_calls' must be followed by tool messages responding to each"
                                + " 'tool_call_id'. The following tool_call_ids did not have response messages: " + id,
                        "messages",
                        null));
        new ChatServiceRules(request, host).check();
    }

    private static void message(JsonNode message, String path) {
        String role = string(message, "role");
        oneOf(role, path + ".role", "system", "developer", "user", "assistant", "tool");
        onlyKeys(message, path + ".", role.equals("assistant") ? ANSWER : role.equals("tool") ? RESULT : MESSAGE);
        JsonNode content = message.path("content");
        require(
                content.isString()
                        || !content.isEmpty()
                        || !message.path("tool_calls").isEmpty(),
                path + ".content");
        for (JsonNode part : content) {
            String type = Json.type(part);
            if (type.equals("image_url") && !role.equals("user")) {
                throw openAi(
                        "Invalid '%s'. Image URLs are only allowed for messages with role 'user', but this message with role '%s' contains an image URL."
                                .formatted(path, role),
                        path,
                        "invalid_value");
            }
            oneOf(type, path + ".content.type", "text", "image_url", "file", "thinking");
            require(part.has(type), path + ".content." + type);
        }
        if (message.has("tool_calls") && message.path("tool_calls").isEmpty()) {
            throw openAi("Invalid '" + path + ".tool_calls': empty array.", path + ".tool_calls", "empty_array");
        }
        for (JsonNode call : message.path("tool_calls")) {
            onlyKeys(call, path + ".tool_calls.", CALL);
            oneOf(Json.type(call), path + ".tool_calls.type", "function");
            require(!string(call, "id").isEmpty(), path + ".tool_calls.id");
            require(call.at("/function/arguments").isString(), path + ".tool_calls.function.arguments");
            OpenAiRules.name(string(call.path("function"), "name"), path + ".tool_calls.function.name");
        }
    }
}
