package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;
import static dev.laneway.plugins.llm.fake.Json.words;

import java.util.Base64;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * What Ollama 0.24 does with a request to {@code /api/chat}. It refuses only what it cannot decode. Where it would
 * ignore or cut something in silence, this one answers too, but notes a violation.
 */
final class OllamaRules {
    private OllamaRules() {}

    static void check(ModelRequest request, Host host) {
        JsonNode body = request.body();
        ignored(body, words("model messages tools stream format options keep_alive think truncate shift"), host);
        for (JsonNode message : body.path("messages")) {
            ignored(message, words("role content thinking images tool_calls tool_name tool_call_id"), host);
            string(message.path("content"), "ChatRequest.messages.content");
            message.path("images").forEach(OllamaRules::image);
            for (JsonNode call : message.path("tool_calls")) {
                if (!call.at("/function/arguments").isObject()) {
                    throw refusal("Value looks like object, but can't find closing '}' symbol");
                }
            }
        }
        request.tools().values().forEach(OllamaRules::schema);
        int window = Math.min(
                body.at("/options/num_ctx").asInt(Host.OLLAMA_DEFAULT_WINDOW), OllamaModels.largestWindow(host));
        if (request.tokens() > window) {
            if (!body.path("truncate").asBoolean(true)) {
                throw refusal("the input length exceeds the context length").unforeseeable();
            }
            host.violations.add("Ollama cut %d tokens to %d in silence".formatted(request.tokens(), window));
        }
    }

    private static void ignored(JsonNode object, Set<String> known, Host host) {
        Json.unknownKey(object, known).ifPresent(key -> host.violations.add("Ollama ignored the field " + key));
    }

    private static void image(JsonNode image) {
        try {
            Base64.getDecoder().decode(image.asString());
        } catch (IllegalArgumentException e) {
            throw refusal("illegal base64 data at input byte 4");
        }
    }

    /** These errors do not say which tool is meant. */
    private static void schema(JsonNode schema) {
        String path = "ToolFunctionParameters.tools.function.parameters.";
        string(schema.path("type"), path + "type");
        for (JsonNode property : schema.path("properties")) {
            if (!property.isObject()) {
                throw undecodable(property, path + "properties", "api.ToolProperty");
            }
            string(property.path("description"), path + "properties.description");
        }
    }

    private static void string(JsonNode value, String field) {
        if (!value.isString() && !value.isMissingNode() && !value.isNull()) {
            throw undecodable(value, field, "string");
        }
    }

    private static Refusal undecodable(JsonNode value, String field, String type) {
        String found = value.isArray() ? "array" : value.isBoolean() ? "bool" : value.isNumber() ? "number" : "object";
        return refusal("json: cannot unmarshal %s into Go struct field %s of type %s".formatted(found, field, type));
    }

    private static Refusal refusal(String message) {
        return new Refusal(400, object("error", message));
    }
}
