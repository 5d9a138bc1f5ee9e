package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An answer in Ollama's own API: one JSON object on each line. */
final class OllamaEvents implements Events {
    private final ModelRequest request;
    private int calls;

    OllamaEvents(ModelRequest request) {
        this.request = request;
    }

    @Override
    public String start() {
        return "";
    }

    @Override
    public String text(String text) {
        return line(object("content", text)) + "\n";
    }

    @Override
    public String thought(String text) {
        return line(object("thinking", text)) + "\n";
    }

    @Override
    public String endThought() {
        return "";
    }

    @Override
    public String hiddenThought() {
        return "";
    }

    /** Ollama parses a call itself and sends it whole, so it sends none whose arguments are no object. */
    @Override
    public String call(ToolCall call) {
        JsonNode arguments = Json.parse(call.arguments());
        if (!arguments.isObject()) {
            return "";
        }
        JsonNode function = object("index", calls++, "name", call.name(), "arguments", arguments);
        return line(object("tool_calls", List.of(object("id", call.id(), "function", function)))) + "\n";
    }

    @Override
    public String arguments(String text) {
        throw new UnsupportedOperationException("Ollama sends a call whole");
    }

    @Override
    public String end(Ending ending) {
        String reason = switch (ending) {
            case ANSWERED, CALLED_TOOLS -> "stop";
            case OUTPUT_LIMIT, WINDOW_FULL -> "length";
            case WITHHELD, PAUSED -> throw new UnsupportedOperationException("Ollama has no such ending");
        };
        return line(object())
                        .setAll(object(
                                "done",
                                true,
                                "done_reason",
                                reason,
                                "prompt_eval_count",
                                request.tokens(),
                                "eval_count",
                                1))
                + "\n";
    }

    @Override
    public String error(String message) {
        return object("error", message) + "\n";
    }

    private ObjectNode line(ObjectNode fields) {
        JsonNode message = object("role", "assistant", "content", "").setAll(fields);
        return object(
                "model", request.model(), "created_at", "2026-01-01T00:00:00Z", "message", message, "done", false);
    }
}
