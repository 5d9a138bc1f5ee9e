package dev.laneway.plugins.acp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.sdk.runtime.Activity;
import dev.laneway.sdk.runtime.LeadingReasoning;
import dev.laneway.sdk.runtime.Turn;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns a prompt's updates into reply text, activities and progress. Once closed, it ignores them. */
final class ReplyWriter implements AutoCloseable {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(1);

    private final Turn turn;
    private final Map<String, Activity> toolCalls = new HashMap<>();
    private @Nullable Activity modelCall;
    private String messageId = "";
    private LeadingReasoning reasoning = new LeadingReasoning();
    private @Nullable StringBuilder failure;
    private boolean hasBegun;
    private boolean hasUsedTool;
    private boolean hasAnswer;
    private boolean isNextMessage;
    private boolean needsSeparator;
    private boolean toolCameBetween;
    private long nextProgressAt = System.nanoTime();
    private boolean closed;

    ReplyWriter(Turn turn) {
        this.turn = turn;
    }

    /** The protocol does not report model calls. A prompt waits for the model whenever it waits for no tool. */
    synchronized void awaitModel() {
        if (modelCall == null && toolCalls.isEmpty()) {
            modelCall = turn.modelCall("acp");
        }
    }

    synchronized void accept(JsonNode update) {
        if (closed) {
            return;
        }
        if (failure == null && reportsFailure(update)) {
            failure = new StringBuilder();
        }
        switch (update.path("sessionUpdate").asText()) {
            case "agent_message_chunk" -> write(update);
            case "tool_call" -> toolStarted(update);
            case "tool_call_update" -> toolUpdated(update);
            case "agent_thought_chunk" -> progress("thinking");
            case "plan" -> progress("planning");
            default -> progress("working");
        }
    }

    /** Whether the agent has written or used a tool. */
    synchronized boolean hasBegun() {
        return hasBegun;
    }

    synchronized boolean hasUsedTool() {
        return hasUsedTool;
    }

    /** Whether any text was shown, or a file sent. */
    synchronized boolean hasAnswer() {
        return hasAnswer;
    }

    /** The text so far has been sent, and a file after it. */
    synchronized void sentWithFile() {
        needsSeparator = false;
        hasAnswer = true;
    }

    /** Waits until the agent has reported a tool call that has not ended, and says whether it has. */
    synchronized boolean awaitToolCall(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (toolCalls.isEmpty()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return true;
    }

    /** What the agent wrote after it had reported a failure. It is kept out of the reply. */
    synchronized Optional<String> failure() {
        return Optional.ofNullable(failure).map(StringBuilder::toString);
    }

    /** Only by this does codex-acp show a failed turn: it goes on to write the provider's error, and ends as usual. */
    static boolean reportsFailure(JsonNode update) {
        return update.at("/_meta/codex/threadStatus/type").asText().equals("systemError");
    }

    @Override
    public synchronized void close() {
        closed = true;
        endModelCall();
        toolCalls.values().forEach(Activity::close);
    }

    private void write(JsonNode chunk) {
        JsonNode content = chunk.path("content");
        String written = content.path("text").asText(content.path("uri").asText(""));
        if (failure != null) {
            failure.append(written);
            return;
        }
        String id = chunk.path("messageId").asText("");
        if (!written.isEmpty() && (toolCameBetween || !id.equals(messageId))) {
            reasoning = new LeadingReasoning();
            isNextMessage = true;
            messageId = id;
            toolCameBetween = false;
        }
        String text = reasoning.add(written);
        hasBegun = true;
        if (text.isEmpty()) {
            progress("working");
            return;
        }
        turn.reply().append(isNextMessage && needsSeparator ? "\n\n" + text : text);
        needsSeparator = !text.endsWith("\n\n");
        isNextMessage = false;
        hasAnswer |= !text.isBlank();
    }

    // A call's title can quote a whole command, which is not for everybody in a chat; its kind is one word.
    private void toolStarted(JsonNode call) {
        endModelCall();
        hasBegun = true;
        hasUsedTool = true;
        toolCameBetween = true;
        toolCalls.computeIfAbsent(
                call.path("toolCallId").asText(),
                id -> turn.toolCall(call.path("kind").asText("tool")));
        toolUpdated(call);
        notifyAll();
    }

    private void toolUpdated(JsonNode call) {
        String status = call.path("status").asText();
        Activity ended = status.equals("completed") || status.equals("failed")
                ? toolCalls.remove(call.path("toolCallId").asText())
                : null;
        if (ended == null) {
            progress("working");
        } else {
            ended.close();
            awaitModel();
        }
    }

    private void endModelCall() {
        if (modelCall != null) {
            modelCall.close();
            modelCall = null;
        }
    }

    private void progress(String status) {
        long now = System.nanoTime();
        if (now - nextProgressAt >= 0) {
            nextProgressAt = now + PROGRESS_INTERVAL.toNanos();
            turn.progress(status);
        }
    }
}
