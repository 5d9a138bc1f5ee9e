package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.LeadingReasoning;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Turns a turn's items into reply text and activities. Deltas are only a preview: a steer or a retry abandons the
 * message that is streaming, which then never completes and is missing from the thread's history.
 */
final class ReplyWriter implements AutoCloseable {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);
    private static final Map<String, String> TOOLS = Map.of(
            "commandExecution", "shell",
            "fileChange", "edit",
            "mcpToolCall", "mcp",
            "dynamicToolCall", "tool",
            "webSearch", "web search",
            "imageView", "view image",
            "imageGeneration", "generate image",
            "sleep", "sleep");

    private final Turn turn;
    private final String model;
    private final LongSupplier nanoTime;
    private final StringBuilder completed = new StringBuilder();
    private final StringBuilder preview = new StringBuilder();
    private final Map<String, Activity> toolCalls = new HashMap<>();
    private @Nullable Activity modelCall;
    private LeadingReasoning reasoning = new LeadingReasoning();
    private boolean hasAnswer;
    private long nextProgressAt;

    ReplyWriter(Turn turn, String model, LongSupplier nanoTime) {
        this.turn = turn;
        this.model = model;
        this.nanoTime = nanoTime;
        nextProgressAt = nanoTime.getAsLong();
    }

    /** Codex does not report model calls. A turn waits for the model whenever it waits for no tool. */
    void awaitModel() {
        if (modelCall == null && toolCalls.isEmpty()) {
            modelCall = turn.modelCall(model);
        }
    }

    void accept(String method, JsonNode parameters) {
        switch (method) {
            case "item/started" -> started(parameters.path("item"));
            case "item/completed" -> completed(parameters.path("item"));
            case "item/agentMessage/delta" ->
                stream(reasoning.add(parameters.path("delta").asString("")));
            default -> progress(method.startsWith("item/reasoning/") ? "thinking" : "working");
        }
    }

    /** Whether a completed message has shown anything, or a file was sent. */
    boolean hasAnswer() {
        return hasAnswer;
    }

    /** Call before a steer is confirmed, because the text written until then can no longer be replaced. */
    void endPart() {
        withdrawPreview();
        completed.setLength(0);
    }

    /** The text so far has been sent, and a file after it. */
    void sentWithFile() {
        endPart();
        hasAnswer = true;
    }

    @Override
    public void close() {
        withdrawPreview();
        endModelCall();
        toolCalls.values().forEach(Activity::close);
    }

    private void started(JsonNode item) {
        String type = item.path("type").asString("");
        String tool = TOOLS.get(type);
        if (type.equals("agentMessage")) {
            withdrawPreview();
            reasoning = new LeadingReasoning();
        } else if (tool == null) {
            progress("thinking");
        } else {
            endModelCall();
            toolCalls.computeIfAbsent(
                    item.path("id").asString(""),
                    id -> turn.toolCall(item.path("tool").asString(tool)));
        }
    }

    private void completed(JsonNode item) {
        if (item.path("type").asString("").equals("agentMessage")) {
            String text = new LeadingReasoning().add(item.path("text").asString(""));
            if (!text.contentEquals(preview)) {
                withdrawPreview();
                stream(text);
            }
            hasAnswer |= !text.isBlank();
            completed.append(separator()).append(text);
            preview.setLength(0);
        }
        Activity toolCall = toolCalls.remove(item.path("id").asString(""));
        if (toolCall != null) {
            toolCall.close();
            awaitModel();
        }
    }

    private void stream(String delta) {
        if (delta.isEmpty()) {
            progress("thinking");
        } else {
            boolean isFirst = preview.isEmpty();
            preview.append(delta);
            turn.reply().append(isFirst ? separator() + delta : delta);
        }
    }

    private String separator() {
        return completed.isEmpty() || preview.isEmpty() ? "" : "\n\n";
    }

    void withdrawPreview() {
        if (!preview.isEmpty()) {
            preview.setLength(0);
            turn.reply().replace(completed.toString());
        }
    }

    private void endModelCall() {
        if (modelCall != null) {
            modelCall.close();
            modelCall = null;
        }
    }

    private void progress(String status) {
        long now = nanoTime.getAsLong();
        if (now - nextProgressAt >= 0) {
            nextProgressAt = now + PROGRESS_INTERVAL.toNanos();
            turn.progress(status);
        }
    }
}
