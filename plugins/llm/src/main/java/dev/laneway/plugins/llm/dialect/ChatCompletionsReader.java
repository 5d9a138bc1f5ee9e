package dev.laneway.plugins.llm.dialect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.dialect.StreamedAnswer.Call;
import dev.laneway.plugins.llm.json.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the chunks of one chat completion. What it keeps is one object: the fields to put back on the message. */
final class ChatCompletionsReader implements Dialect.EventReader {
    private final StreamedAnswer answer;
    private final Runnable onOllama;
    private final ReasoningDetails details = new ReasoningDetails();
    private final Map<Call, ObjectNode> callFields = new LinkedHashMap<>();
    private final Map<String, Call> newestByIndex = new HashMap<>();
    private final Map<List<String>, Call> byIndexAndId = new HashMap<>();
    private final ObjectNode fields = Json.object();
    private @Nullable StringBuilder reasoning;

    ChatCompletionsReader(StreamedAnswer answer, Runnable onOllama) {
        this.answer = answer;
        this.onOllama = onOllama;
    }

    @Override
    public void read(JsonNode event) {
        JsonNode choice = event.path("choices").path(0);
        JsonNode delta = choice.path("delta");
        readReasoning(delta);
        readContent(delta.path("content"));
        answer.explain(Json.text(delta.path("refusal")));
        delta.path("tool_calls").forEach(this::readCall);
        answer.stop(Json.text(choice.path("finish_reason")));
        JsonNode usage = event.path("usage");
        long input = usage.path("prompt_tokens").asLong();
        // Some services count reasoning only in the total.
        answer.count(
                input,
                Math.max(
                        usage.path("completion_tokens").asLong(),
                        usage.path("total_tokens").asLong() - input));
        if ("fp_ollama".equals(event.path("system_fingerprint").textValue())) {
            onOllama.run();
        }
    }

    @Override
    public void finish() {
        if (answer.isExplained()) {
            answer.stop("refusal");
        }
        if (reasoning != null) {
            fields.put("reasoning_content", reasoning.toString());
        }
        details.putInto(fields);
        if (callFields.values().stream().anyMatch(extra -> !extra.isEmpty())) {
            fields.putArray("tool_calls").addAll(callFields.values());
        }
        answer.keep(fields.isEmpty() ? List.of() : List.of(fields));
    }

    @Override
    public boolean mayEndWithoutReason() {
        return true;
    }

    /** No service asks for the field {@code reasoning} back, and some refuse it. */
    private void readReasoning(JsonNode delta) {
        JsonNode content = delta.path("reasoning_content");
        if (content.isTextual()) {
            reasoning = reasoning == null ? new StringBuilder() : reasoning;
            reasoning.append(content.textValue());
        }
        String detail = details.add(delta.path("reasoning_details"));
        String plain = Json.text(content.isTextual() ? content : delta.path("reasoning"));
        answer.noteThinking(plain.isEmpty() ? detail : plain);
        if (delta.path("extra_content").isObject()) {
            fields.set("extra_content", delta.get("extra_content"));
        }
    }

    private void readContent(JsonNode content) {
        answer.addText(Json.text(content));
        for (JsonNode part : content.isObject() ? List.of(content) : content) {
            if (Reasoning.isA("text", part)) {
                answer.addText(Json.text(part.path("text")));
            } else if (Reasoning.isA("refusal", part)) {
                answer.explain(Json.text(part.path("refusal")));
            } else if (part.isTextual()) {
                answer.addText(part.textValue());
            } else {
                answer.noteThinking(part.path("thinking").toString());
            }
        }
    }

    private void readCall(JsonNode piece) {
        String index = piece.path("index").asText("");
        String id = Json.text(piece.path("id"));
        String name = Json.text(piece.path("function").path("name"));
        JsonNode arguments = piece.path("function").path("arguments");
        Call call = byIndexAndId.getOrDefault(List.of(index, id), newestByIndex.get(index));
        if (call == null || beginsAnother(call, id, name)) {
            if (id.isEmpty() && name.isEmpty() && Json.text(arguments).isEmpty()) {
                return;
            }
            call = answer.addCall(id, name);
            callFields.put(call, Json.object());
        }
        call.id = call.id.isEmpty() ? id : call.id;
        call.name = call.name.equals(name) ? name : call.name + name;
        newestByIndex.put(index, call);
        if (!call.id.isEmpty()) {
            byIndexAndId.put(List.of(index, call.id), call);
        }
        answer.noteArguments(name + call.addArguments(arguments));
        if (piece.path("extra_content").isObject()) {
            requireNonNull(callFields.get(call)).set("extra_content", piece.get("extra_content"));
        }
    }

    /** Some servers give every call the index 0, or none, and some give no ids either. A call begins with its name. */
    private static boolean beginsAnother(Call current, String id, String name) {
        if (name.isEmpty() || current.name.isEmpty()) {
            return false;
        }
        if (!id.isEmpty() && !current.id.isEmpty()) {
            return !id.equals(current.id);
        }
        int length = current.arguments.length();
        return length > 0
                && current.arguments.charAt(length - 1) == '}'
                && Json.tree(current.arguments.toString()).isObject();
    }
}
