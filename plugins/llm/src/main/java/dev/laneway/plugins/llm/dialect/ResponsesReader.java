package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the events of one response. What it keeps is the whole output, since reasoning goes back in its place. */
final class ResponsesReader implements Dialect.EventReader {
    private final StreamedAnswer answer;
    private final Map<String, ObjectNode> begunCalls = new LinkedHashMap<>();
    private List<ObjectNode> output = new ArrayList<>();
    private boolean hasText;
    private boolean beginsParagraph;

    ResponsesReader(StreamedAnswer answer) {
        this.answer = answer;
    }

    @Override
    public void read(JsonNode event) {
        String delta = Json.text(event.path("delta"));
        switch (Json.text(event.path("type"))) {
            case "response.output_text.delta" -> addText(delta);
            case "response.refusal.delta" -> answer.explain(delta);
            case "response.reasoning_text.delta", "response.reasoning_summary_text.delta" -> answer.noteThinking(delta);
            case "response.function_call_arguments.delta" -> answer.noteArguments(delta);
            case "response.output_item.added" -> begin(event.path("item"));
            case "response.output_item.done" -> {
                if (event.path("item") instanceof ObjectNode item) {
                    output.add(item);
                }
            }
            case "response.completed" -> end(event.path("response"), "completed");
            case "response.incomplete" -> end(event.path("response"), "incomplete");
            case "response.failed" -> end(event.path("response"), "failed");
            default -> {}
        }
    }

    @Override
    public void finish() {
        boolean wasStreamed = hasText;
        for (ObjectNode item : output) {
            beginsParagraph = true;
            if (Reasoning.isA(Responses.CALL, item)) {
                begunCalls.remove(callId(item));
                addCall(item);
            } else if (Reasoning.isA("message", item)) {
                item.path("content").forEach(part -> readPart(part, wasStreamed));
            }
        }
        if (answer.isExplained()) {
            answer.stop("refusal");
        }
        if (!begunCalls.isEmpty()) {
            answer.stop("incomplete");
            begunCalls.values().forEach(this::addCall);
        } else if (mustGoBack()) {
            answer.keep(output);
        }
    }

    private void begin(JsonNode item) {
        beginsParagraph = true;
        if (item instanceof ObjectNode call && Reasoning.isA(Responses.CALL, call)) {
            begunCalls.put(callId(call), call);
            answer.noteArguments(Json.text(call.path("name")));
        } else if (Reasoning.isA("reasoning", item)) {
            answer.noteThinking(Json.text(item.path("id")));
        }
    }

    private void end(JsonNode response, String status) {
        JsonNode usage = response.path("usage");
        answer.count(
                usage.path("input_tokens").asLong(), usage.path("output_tokens").asLong());
        answer.stop(Json.text(response.path("incomplete_details").path("reason")));
        // Local servers call an answer completed that has only run into its limit.
        if (answer.reachesLimit(usage.path("output_tokens").asInt())) {
            answer.stop("max_output_tokens");
        }
        answer.stop(Json.text(response.path("status")));
        answer.stop(status);
        if (!response.path("output").isEmpty()) {
            output = Json.objects(response.path("output"));
        }
    }

    private void readPart(JsonNode part, boolean wasStreamed) {
        if (Reasoning.isA("output_text", part) && !wasStreamed) {
            addText(Json.text(part.path("text")));
        } else if (Reasoning.isA("refusal", part) && !answer.isExplained()) {
            answer.explain(Json.text(part.path("refusal")));
        }
    }

    private void addText(String delta) {
        if (!delta.isEmpty()) {
            answer.addText(hasText && beginsParagraph ? "\n\n" + delta : delta);
            hasText = true;
            beginsParagraph = false;
        }
    }

    private void addCall(ObjectNode item) {
        answer.addCall(callId(item), Json.text(item.path("name"))).addArguments(item.path("arguments"));
        item.remove("arguments");
        if ("incomplete".equals(item.path("status").textValue())) {
            answer.stop("incomplete");
        }
    }

    /** The server has stored nothing, so it refuses reasoning that is only an id, and reasoning that led to nothing. */
    private boolean mustGoBack() {
        while (!output.isEmpty() && Reasoning.isA("reasoning", output.getLast())) {
            output.removeLast();
        }
        List<ObjectNode> reasoning =
                output.stream().filter(item -> Reasoning.isA("reasoning", item)).toList();
        return reasoning.isEmpty()
                ? output.stream().anyMatch(item -> item.hasNonNull("phase"))
                : reasoning.stream()
                        .allMatch(item ->
                                !Json.text(item.path("encrypted_content")).isEmpty()
                                        || !item.path("content").isEmpty());
    }

    private static String callId(JsonNode item) {
        return Json.text(item.path(item.hasNonNull("call_id") ? "call_id" : "id"));
    }
}
