package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.newId;
import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An answer in Chat Completions, with each service's own way of sending reasoning and calls. */
final class ChatEvents implements Events {
    private final ModelRequest request;
    private final Host host;
    private final Service service;
    private final ObjectNode reasoning = object();
    private int details;
    private int calls;

    ChatEvents(ModelRequest request, Host host) {
        this.request = request;
        this.host = host;
        service = host.service;
    }

    @Override
    public String start() {
        String preamble = switch (service) {
            case AZURE ->
                data(chunk().set("prompt_filter_results", object().arrayNode().add(object("prompt_index", 0))));
            case OPENROUTER -> ": OPENROUTER PROCESSING\n\n";
            default -> "";
        };
        return preamble + delta(object("role", "assistant", "content", null));
    }

    @Override
    public String text(String text) {
        return delta(object("content", text));
    }

    @Override
    public String thought(String text) {
        return switch (service) {
            case OPENAI, AZURE, GEMINI -> "";
            case GROQ -> delta(object("reasoning", text));
            case OPENROUTER ->
                delta(detail(object("type", "reasoning.text", "text", text)).put("reasoning", text));
            case MISTRAL ->
                delta(object(
                        "content",
                        List.of(object(
                                "type", "thinking", "thinking", List.of(object("type", "text", "text", text))))));
            default -> {
                if (service == Service.DEEPSEEK) {
                    reasoning.put("reasoning_content", Json.string(reasoning, "reasoning_content") + text);
                }
                yield delta(object("content", null, "reasoning_content", text));
            }
        };
    }

    @Override
    public String endThought() {
        return lastOfDetail(object("type", "reasoning.text", "signature", newId("sealed")));
    }

    @Override
    public String hiddenThought() {
        return lastOfDetail(object("type", "reasoning.encrypted", "data", newId("sealed")));
    }

    @Override
    public String call(ToolCall call) {
        String id = service == Service.MISTRAL ? newId("").substring(0, 9) : call.id();
        boolean whole = service == Service.GEMINI || service == Service.MISTRAL;
        ObjectNode function = object("name", call.name(), "arguments", whole ? call.arguments() : "");
        ObjectNode opening = object("index", calls++, "id", id, "type", "function", "function", function);
        if (service == Service.GEMINI) {
            opening.remove("index");
            if (calls == 1) {
                reasoning.put("thought_signature", newId("sealed"));
                opening.set("extra_content", object("google", reasoning));
            }
        }
        if (calls == 1 && !reasoning.isEmpty()) {
            host.issue(request, id, reasoning);
        }
        return delta(object("tool_calls", List.of(opening))) + (whole ? "" : arguments(call.arguments()));
    }

    @Override
    public String arguments(String text) {
        return delta(object("tool_calls", List.of(object("index", calls - 1, "function", object("arguments", text)))));
    }

    @Override
    public String end(Ending ending) {
        String reason = switch (ending) {
            case ANSWERED -> "stop";
            case CALLED_TOOLS -> service == Service.GEMINI ? "stop" : "tool_calls";
            case OUTPUT_LIMIT -> "length";
            case WINDOW_FULL -> service == Service.MISTRAL ? "model_length" : "length";
            case WITHHELD -> "content_filter";
            case PAUSED -> throw new UnsupportedOperationException("Chat Completions has no pause");
        };
        String usage = request.body().at("/stream_options/include_usage").asBoolean(false)
                ? data(chunk().set("usage", object("prompt_tokens", request.tokens(), "completion_tokens", 1)))
                : "";
        return data(chunk(object("index", 0, "delta", object(), "finish_reason", reason))) + usage + "data: [DONE]\n\n";
    }

    @Override
    public String error(String message) {
        return service == Service.OPENROUTER
                ? data(chunk(object("index", 0, "delta", object("content", ""), "finish_reason", "error"))
                                .set("error", object("code", "server_error", "message", message)))
                        + "data: [DONE]\n\n"
                : data(object("error", object("message", message, "type", "server_error")));
    }

    private String lastOfDetail(ObjectNode piece) {
        if (service != Service.OPENROUTER) {
            return "";
        }
        String event = delta(detail(piece));
        details++;
        return event;
    }

    private ObjectNode detail(ObjectNode piece) {
        piece.put("format", "anthropic-claude-v1").put("index", details);
        reasoning.withArrayProperty("reasoning_details").add(piece);
        return object("reasoning_details", List.of(piece));
    }

    private String delta(JsonNode delta) {
        return data(chunk(object("index", 0, "delta", delta, "finish_reason", null)));
    }

    private ObjectNode chunk(JsonNode... choices) {
        ObjectNode chunk = object("id", "chatcmpl-1", "object", "chat.completion.chunk", "model", request.model());
        chunk.putArray("choices").addAll(List.of(choices));
        return chunk;
    }

    private static String data(JsonNode value) {
        return "data: " + value + "\n\n";
    }
}
