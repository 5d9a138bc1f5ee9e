package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;
import static dev.laneway.plugins.llm.fake.Json.string;

import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * How services that speak Chat Completions want their reasoning back. Losing what the service gave out is a violation.
 * That it wants something for a message which it never wrote, a client cannot know.
 */
final class ChatReasoningRules {
    private static final List<String> PLACEHOLDERS =
            List.of("skip_thought_signature_validator", "context_engineering_is_the_way_to_go");

    private ChatReasoningRules() {}

    static void deepSeek(ModelRequest request, Host host) {
        if (request.tools().isEmpty()) {
            return;
        }
        Refusal refusal = Refusal.openAi(
                "The `reasoning_content` in the thinking mode must be passed back to the API.",
                null,
                "invalid_request_error");
        for (JsonNode message : request.body().path("messages")) {
            JsonNode given = issuedWith(message, request, host).path("reasoning_content");
            if (given.isString() && !given.equals(message.path("reasoning_content"))) {
                throw refusal;
            }
            if (string(message, "role").equals("assistant")
                    && !message.path("reasoning_content").isString()) {
                throw refusal.unforeseeable();
            }
        }
    }

    /** Only the first call of each step is signed, and only the steps since the user last wrote are checked. */
    static void gemini(ModelRequest request, Host host) {
        boolean inCurrentTurn = true;
        for (JsonNode message :
                request.body().path("messages").valueStream().toList().reversed()) {
            inCurrentTurn &= !string(message, "role").equals("user");
            JsonNode call = message.at("/tool_calls/0");
            String sent = call.at("/extra_content/google/thought_signature").stringValue("");
            String given = string(issuedWith(message, request, host), "thought_signature");
            if (sent.isEmpty() && inCurrentTurn && !call.isMissingNode()) {
                Refusal refusal = Refusal.of(
                        Protocol.OPENAI,
                        Service.GEMINI,
                        400,
                        "Function call is missing a thought_signature in functionCall parts. This is required for tools to"
                                + " work correctly. Additional data, function call `default_api:"
                                + string(call.path("function"), "name") + "` , position 2.");
                throw given.isEmpty() ? refusal.unforeseeable() : refusal;
            }
            if (!sent.isEmpty() && !(given.isEmpty() ? PLACEHOLDERS.contains(sent) : sent.equals(given))) {
                throw Refusal.of(Protocol.OPENAI, Service.GEMINI, 400, "Corrupted thought signature.");
            }
        }
    }

    static void openRouter(ModelRequest request, Host host) {
        for (JsonNode message : request.body().path("messages")) {
            JsonNode given = issuedWith(message, request, host).path("reasoning_details");
            if (!given.isEmpty() && !essence(given).equals(essence(message.path("reasoning_details")))) {
                JsonNode cause = object(
                        "raw",
                        "Gemini models require OpenRouter reasoning details to be preserved in each request.",
                        "provider_name",
                        "Google");
                throw new Refusal(
                        400,
                        object("error", object("message", "Provider returned error", "code", 400, "metadata", cause)));
            }
        }
    }

    /** The pieces of a streamed detail may come back joined or apart. */
    private static String essence(JsonNode details) {
        return details.valueStream()
                .map(detail -> string(detail, "text") + string(detail, "signature") + string(detail, "data"))
                .collect(Collectors.joining());
    }

    private static JsonNode issuedWith(JsonNode message, ModelRequest request, Host host) {
        return host.issued(request, string(message.at("/tool_calls/0"), "id"));
    }
}
