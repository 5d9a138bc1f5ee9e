package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;
import static dev.laneway.plugins.llm.fake.Json.string;
import static dev.laneway.plugins.llm.fake.Refusal.openAi;

import dev.laneway.plugins.llm.fake.ModelRequest.Message;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What each service that speaks Chat Completions demands beyond the dialect's form. */
final class ChatServiceRules {
    private final ModelRequest request;
    private final Host host;
    private final JsonNode body;
    private final List<Message> messages;

    ChatServiceRules(ModelRequest request, Host host) {
        this.request = request;
        this.host = host;
        body = request.body();
        messages = request.rawMessages();
    }

    void check() {
        switch (host.service) {
            case OPENAI -> {
                noTools();
                openAiItself();
            }
            case AZURE -> openAiItself();
            case MISTRAL -> mistral();
            case GROQ -> groq();
            case DEEPSEEK -> {
                noParts("image_url", "file");
                ChatReasoningRules.deepSeek(request, host);
            }
            case GEMINI -> ChatReasoningRules.gemini(request, host);
            case OPENROUTER -> ChatReasoningRules.openRouter(request, host);
            case XAI -> noParts("file");
            default -> localTemplate();
        }
    }

    private void noTools() {
        if (body.has("tools")) {
            throw openAi(
                            "Function tools with reasoning_effort are not supported for " + request.model()
                                    + " in /v1/chat/completions. To use function tools, use /v1/responses or set"
                                    + " reasoning_effort to 'none'.",
                            "reasoning_effort",
                            null)
                    .unforeseeable();
        }
    }

    private void openAiItself() {
        if (body.has("max_tokens")) {
            throw openAi(
                            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
                            "max_tokens",
                            "unsupported_parameter")
                    .unforeseeable();
        }
        OpenAiRules.toolCount(request);
        OpenAiRules.schemas(request);
        OpenAiRules.images(request);
        calls().forEach(call -> OpenAiRules.length(call.id(), "messages.tool_calls.id", 40));
    }

    private void mistral() {
        for (String key : List.of("max_completion_tokens", "store", "user")) {
            if (body.has(key)) {
                throw extraInput(List.of("body", key));
            }
        }
        for (int i = 0; i < body.path("messages").size(); i++) {
            if (body.path("messages").path(i).has("reasoning_content")) {
                throw extraInput(List.of("body", "messages", i, "assistant", "reasoning_content"))
                        .unforeseeable();
            }
        }
        for (int i = 1; i < messages.size(); i++) {
            if (messages.get(i).role().equals("user")
                    && messages.get(i - 1).role().equals("tool")) {
                throw Refusal.mistral(
                                400,
                                "Unexpected role 'user' after role 'tool'",
                                "invalid_request_message_order",
                                "3230")
                        .unforeseeable();
            }
        }
        if (messages.stream().anyMatch(message -> message.role().equals("assistant") && isEmpty(message))) {
            throw Refusal.mistral(
                    400,
                    "Assistant message must have either content or tool_calls, but not none.",
                    "invalid_request_assistant_message",
                    "3240");
        }
        for (ToolCall call : calls()) {
            if (!call.id().matches("[a-zA-Z0-9]{9}")) {
                String message = "Tool call id was " + call.id() + " but must be a-z, A-Z, 0-9, with a length of 9.";
                throw Refusal.mistral(400, message, "invalid_function_call", "3280")
                        .unforeseeable();
            }
        }
    }

    private static Refusal extraInput(List<Object> location) {
        JsonNode fault = object("type", "extra_forbidden", "loc", location, "msg", "Extra inputs are not permitted");
        return Refusal.mistral(422, object("detail", List.of(fault)), "invalid_request_error", null);
    }

    private void groq() {
        noParts("file");
        OpenAiRules.toolCount(request);
        for (int i = 0; i < body.path("messages").size(); i++) {
            for (String key : List.of("reasoning_content", "reasoning_details", "extra_content")) {
                if (body.path("messages").path(i).has(key)) {
                    throw openAi(
                                    "'messages.%d' : for 'role:assistant' the following must be satisfied[('messages.%1$d' : property '%s' is unsupported)]"
                                            .formatted(i, key),
                                    null,
                                    null)
                            .unforeseeable();
                }
            }
        }
    }

    /** The chat templates of local models raise errors of their own. This is the strictest of each kind. */
    private void localTemplate() {
        noParts("file", "thinking");
        String previous = "assistant";
        for (Message message : messages) {
            if (message.role().equals(previous) && !previous.equals("tool")) {
                throw openAi("Conversation roles must alternate user/assistant/user/assistant/...", null, null);
            }
            if (isEmpty(message)) {
                throw openAi("A message with the role '" + message.role() + "' is empty.", null, null);
            }
            previous = message.role();
        }
        if (previous.equals("assistant")) {
            throw openAi("The last message must not be the assistant's.", null, null);
        }
        Set<String> ids = new HashSet<>();
        for (ToolCall call : calls()) {
            if (!ids.add(call.id()) || !Json.parse(call.arguments()).isObject()) {
                throw openAi("A tool call is repeated, or its arguments are no JSON object: " + call, null, null);
            }
        }
    }

    private void noParts(String... types) {
        for (JsonNode message : body.path("messages")) {
            Json.ofType(message.path("content"), types).findFirst().ifPresent(part -> {
                String text =
                        "Failed to deserialize the JSON body into the target type: messages: unknown variant `%s`, expected `text`";
                throw Refusal.of(Protocol.OPENAI, host.service, 400, text.replace("%s", string(part, "type")))
                        .unforeseeable();
            });
        }
    }

    private List<ToolCall> calls() {
        return messages.stream().flatMap(message -> message.calls().stream()).toList();
    }

    private static boolean isEmpty(Message message) {
        return message.text().isBlank()
                && message.calls().isEmpty()
                && message.images().isEmpty();
    }
}
