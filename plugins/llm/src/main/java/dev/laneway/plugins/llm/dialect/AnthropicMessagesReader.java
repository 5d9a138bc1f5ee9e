package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the events of one message. What it keeps is the whole content, since each thinking block goes back in its place. */
final class AnthropicMessagesReader implements Dialect.EventReader {
    private final StreamedAnswer answer;
    private final SortedMap<Integer, Block> blocks = new TreeMap<>();
    private int lastTextIndex = -1;

    AnthropicMessagesReader(StreamedAnswer answer) {
        this.answer = answer;
    }

    @Override
    public void read(JsonNode event) {
        int index = event.path("index").asInt();
        switch (Json.text(event.path("type"))) {
            case "message_start" -> count(event.path("message").path("usage"));
            case "content_block_start" -> begin(index, event.path("content_block"));
            case "content_block_delta" -> extend(index, event.path("delta"));
            case "message_delta" -> {
                count(event.path("usage"));
                JsonNode details = event.path("delta").path("stop_details");
                answer.explain(Json.text(details.path(details.hasNonNull("explanation") ? "explanation" : "category")));
                answer.stop(Json.text(event.path("delta").path("stop_reason")));
            }
            case "message_stop" -> answer.stop("end_turn");
            default -> {}
        }
    }

    @Override
    public void finish() {
        List<ObjectNode> content = new ArrayList<>();
        for (Block block : blocks.values()) {
            ObjectNode whole = block.whole();
            if (Reasoning.isA(AnthropicMessages.CALL, whole)) {
                answer.addCall(Json.text(whole.path("id")), Json.text(whole.path("name")))
                        .addArguments(whole.path(whole.has("partial_json") ? "partial_json" : "input"));
                content.add(whole.retain("type"));
            } else if (whole.has("partial_json")) {
                content.add(whole.set("input", Json.tree(Json.text(whole.remove("partial_json")))));
            } else if (!Reasoning.isA("text", whole)
                    || !Json.text(whole.path("text")).isBlank()) {
                content.add(whole);
            }
        }
        // No message may end in thinking, as one that was cut does.
        while (!content.isEmpty() && Json.text(content.getLast().path("type")).endsWith("thinking")) {
            content.removeLast();
        }
        boolean isPlain = content.stream()
                .allMatch(block -> Reasoning.isA("text", block) || Reasoning.isA(AnthropicMessages.CALL, block));
        if (!isPlain || answer.stopReason().orElseThrow() == StopReason.PAUSED) {
            answer.keep(content);
        }
    }

    /** The input's count leaves out what went to or came from the cache. */
    private void count(JsonNode usage) {
        answer.count(
                usage.path("input_tokens").asLong()
                        + usage.path("cache_creation_input_tokens").asLong()
                        + usage.path("cache_read_input_tokens").asLong(),
                usage.path("output_tokens").asLong());
    }

    private void begin(int index, JsonNode start) {
        if (start instanceof ObjectNode fields) {
            blocks.put(index, new Block(fields, new LinkedHashMap<>()));
            addText(index, Json.text(start.path("text")));
        }
    }

    private void extend(int index, JsonNode delta) {
        Block block = blocks.computeIfAbsent(
                index,
                unused -> new Block(
                        Json.object().put("type", delta.has("text") ? "text" : "thinking"), new LinkedHashMap<>()));
        addText(index, block.add("text", delta));
        answer.noteThinking(block.add("thinking", delta) + block.add("signature", delta));
        answer.noteArguments(block.add("partial_json", delta));
    }

    /** Blocks of text that follow each other are one passage, as around a citation. */
    private void addText(int index, String delta) {
        if (!delta.isEmpty()) {
            answer.addText(lastTextIndex >= 0 && index > lastTextIndex + 1 ? "\n\n" + delta : delta);
            lastTextIndex = index;
        }
    }

    private record Block(ObjectNode fields, Map<String, StringBuilder> growing) {
        String add(String field, JsonNode delta) {
            String piece = Json.text(delta.path(field));
            if (!piece.isEmpty()) {
                growing.computeIfAbsent(field, unused -> new StringBuilder(Json.text(fields.path(field))))
                        .append(piece);
            }
            return piece;
        }

        ObjectNode whole() {
            growing.forEach((field, text) -> fields.put(field, text.toString()));
            return fields;
        }
    }
}
