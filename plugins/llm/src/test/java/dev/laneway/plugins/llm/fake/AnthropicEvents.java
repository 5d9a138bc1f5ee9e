package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Events.named;
import static dev.laneway.plugins.llm.fake.Json.newId;
import static dev.laneway.plugins.llm.fake.Json.object;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An answer in Anthropic's Messages: blocks that start, are filled by deltas, and stop. */
final class AnthropicEvents implements Events {
    private final ModelRequest request;
    private final Host host;
    private final ArrayNode blocks = object().arrayNode();
    private final StringBuilder content = new StringBuilder();
    private ObjectNode open = object();

    AnthropicEvents(ModelRequest request, Host host) {
        this.request = request;
        this.host = host;
    }

    @Override
    public String start() {
        ObjectNode message = object("id", "msg_1", "type", "message", "role", "assistant", "model", request.model());
        message.setAll(object("content", List.of(), "stop_reason", null));
        message.set("usage", object("input_tokens", request.tokens(), "output_tokens", 1));
        return named(object("type", "message_start", "message", message)) + named(object("type", "ping"));
    }

    @Override
    public String text(String text) {
        String opening = Json.type(open).equals("text") ? "" : begin(object("type", "text", "text", ""));
        content.append(text);
        return opening + delta(object("type", "text_delta", "text", text));
    }

    /** A model that does not display its thinking sends a block with a signature and no text. */
    @Override
    public String thought(String text) {
        String opening = Json.type(open).equals("thinking")
                ? ""
                : begin(object("type", "thinking", "thinking", "", "signature", ""));
        content.append(text);
        return opening + (text.isEmpty() ? "" : delta(object("type", "thinking_delta", "thinking", text)));
    }

    @Override
    public String endThought() {
        String signature = newId("sealed");
        open.put("signature", signature);
        return delta(object("type", "signature_delta", "signature", signature)) + close();
    }

    @Override
    public String hiddenThought() {
        return begin(object("type", "redacted_thinking", "data", newId("sealed"))) + close();
    }

    @Override
    public String call(ToolCall call) {
        return begin(object("type", "tool_use", "id", call.id(), "name", call.name(), "input", object()))
                + arguments("")
                + (call.arguments().equals("{}") ? "" : arguments(call.arguments()));
    }

    @Override
    public String arguments(String text) {
        return delta(object("type", "input_json_delta", "partial_json", text));
    }

    @Override
    public String end(Ending ending) {
        ObjectNode stop = object(
                "stop_reason",
                switch (ending) {
                    case ANSWERED -> "end_turn";
                    case CALLED_TOOLS -> "tool_use";
                    case OUTPUT_LIMIT -> "max_tokens";
                    case WINDOW_FULL -> "model_context_window_exceeded";
                    case WITHHELD -> "refusal";
                    case PAUSED -> "pause_turn";
                });
        if (ending == Ending.WITHHELD) {
            stop.set(
                    "stop_details",
                    object("type", "refusal", "category", "cyber", "explanation", "This could enable harm."));
        }
        host.paused = ending == Ending.PAUSED;
        String closing = close();
        ThinkingRules.issue(request, host, blocks);
        return closing
                + named(object("type", "message_delta", "delta", stop, "usage", object("output_tokens", 1)))
                + named(object("type", "message_stop"));
    }

    @Override
    public String error(String message) {
        return named(object("type", "error", "error", object("type", "overloaded_error", "message", message)));
    }

    private String begin(ObjectNode block) {
        String closing = close();
        open = block;
        return closing + named(object("type", "content_block_start", "index", blocks.size(), "content_block", block));
    }

    private String delta(JsonNode delta) {
        return named(object("type", "content_block_delta", "index", blocks.size(), "delta", delta));
    }

    private String close() {
        if (open.isEmpty()) {
            return "";
        }
        if (open.has(Json.type(open))) {
            open.put(Json.type(open), content.toString());
        }
        String stop = named(object("type", "content_block_stop", "index", blocks.size()));
        blocks.add(open);
        open = object();
        content.setLength(0);
        return stop;
    }
}
