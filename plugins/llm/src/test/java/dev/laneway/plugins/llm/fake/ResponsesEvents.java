package dev.laneway.plugins.llm.fake;

import static dev.laneway.plugins.llm.fake.Json.newId;
import static dev.laneway.plugins.llm.fake.Json.object;
import static dev.laneway.plugins.llm.fake.Json.string;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An answer in Responses: items that are added, filled by deltas and done, and at the end all of them again. */
final class ResponsesEvents implements Events {
    private final ModelRequest request;
    private final Host host;
    private final ArrayNode output = object().arrayNode();
    private final ArrayNode reasoningIds = object().arrayNode();
    private final StringBuilder content = new StringBuilder();
    private ObjectNode open = object();
    private int sequence;

    ResponsesEvents(ModelRequest request, Host host) {
        this.request = request;
        this.host = host;
    }

    @Override
    public String start() {
        return event("response.created", object("response", response("in_progress")))
                + event("response.in_progress", object("response", response("in_progress")));
    }

    @Override
    public String text(String text) {
        String opening = Json.type(open).equals("message")
                ? ""
                : add(object(
                                "id",
                                newId("msg_"),
                                "type",
                                "message",
                                "status",
                                "in_progress",
                                "role",
                                "assistant",
                                "content",
                                List.of()))
                        + ofItem("response.content_part.added", object("content_index", 0, "part", textPart()));
        return opening + delta("response.output_text.delta", object("content_index", 0), text);
    }

    @Override
    public String thought(String text) {
        String opening = Json.type(open).equals("reasoning") ? "" : addReasoning();
        return opening + delta("response.reasoning_summary_text.delta", object("summary_index", 0), text);
    }

    @Override
    public String endThought() {
        return close("completed");
    }

    @Override
    public String hiddenThought() {
        return addReasoning() + close("completed");
    }

    @Override
    public String call(ToolCall call) {
        return add(object("id", newId("fc_"), "type", "function_call", "status", "in_progress", "arguments", "")
                        .put("call_id", call.id())
                        .put("name", call.name()))
                + arguments(call.arguments());
    }

    @Override
    public String arguments(String text) {
        return delta("response.function_call_arguments.delta", object(), text);
    }

    @Override
    public String end(Ending ending) {
        return switch (ending) {
            case ANSWERED, CALLED_TOOLS ->
                close("completed") + event("response.completed", object("response", response("completed")));
            case OUTPUT_LIMIT, WINDOW_FULL -> incomplete("max_output_tokens");
            case WITHHELD -> incomplete("content_filter");
            case PAUSED -> throw new UnsupportedOperationException("Responses has no pause");
        };
    }

    @Override
    public String error(String message) {
        JsonNode error = object("code", "server_error", "message", message);
        return event("response.failed", object("response", response("failed").set("error", error)));
    }

    private String incomplete(String reason) {
        return close("incomplete")
                + event(
                        "response.incomplete",
                        object("response", response("incomplete").set("incomplete_details", object("reason", reason))));
    }

    private String addReasoning() {
        return add(object("id", newId("rs_"), "type", "reasoning", "summary", List.of()));
    }

    private String add(ObjectNode item) {
        String closing = close("completed");
        open = item;
        return closing + event("response.output_item.added", object("output_index", output.size(), "item", item));
    }

    private String close(String status) {
        if (open.isEmpty()) {
            return "";
        }
        String done = switch (Json.type(open)) {
            case "reasoning" -> closeReasoning();
            case "message" -> {
                open.put("status", status).withArrayProperty("content").add(textPart());
                yield ofItem("response.output_text.done", object("content_index", 0, "text", content.toString()))
                        + ofItem("response.content_part.done", object("content_index", 0, "part", textPart()));
            }
            default -> {
                open.put("status", status).put("arguments", content.toString());
                yield ofItem("response.function_call_arguments.done", object("arguments", content.toString()));
            }
        };
        if (!Json.type(open).equals("reasoning") && !reasoningIds.isEmpty()) {
            host.issue(request, string(open, "id"), reasoningIds.deepCopy());
            host.issue(request, open.path("call_id").asString(string(open, "id")), reasoningIds.deepCopy());
        }
        done += event("response.output_item.done", object("output_index", output.size(), "item", open));
        output.add(open);
        open = object();
        content.setLength(0);
        return done;
    }

    /** The encrypted content comes only if the request asked for it, and only when the item is done. */
    private String closeReasoning() {
        if (!content.isEmpty()) {
            open.withArrayProperty("summary").add(object("type", "summary_text", "text", content.toString()));
        }
        if (request.body().path("include").toString().contains("\"reasoning.encrypted_content\"")) {
            open.put("encrypted_content", newId("sealed"));
        }
        reasoningIds.add(string(open, "id"));
        host.issue(request, string(open, "id"), open);
        return "";
    }

    private JsonNode textPart() {
        return object("type", "output_text", "annotations", List.of(), "text", content.toString());
    }

    private ObjectNode response(String status) {
        ObjectNode response = object("id", "resp_1", "object", "response", "status", status, "model", request.model());
        JsonNode usage =
                status.equals("in_progress") ? null : object("input_tokens", request.tokens(), "output_tokens", 1);
        return response.setAll(object("error", null, "incomplete_details", null, "output", output, "usage", usage));
    }

    private String delta(String type, ObjectNode fields, String text) {
        content.append(text);
        return ofItem(type, fields.put("delta", text));
    }

    private String ofItem(String type, ObjectNode fields) {
        return event(type, fields.put("item_id", string(open, "id")).put("output_index", output.size()));
    }

    private String event(String type, ObjectNode fields) {
        return Events.named(object("type", type, "sequence_number", sequence++).setAll(fields));
    }
}
