package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one response has brought so far, in a form that all dialects share. */
public final class StreamedAnswer {
    private final int outputTokens;
    private final Consumer<String> onText;
    private final Consumer<String> onWork;
    private final List<Call> calls = new ArrayList<>();
    private final StringBuilder explanation = new StringBuilder();
    private List<ObjectNode> kept = List.of();
    private @Nullable StopReason stopReason;
    private String stopWord = "";
    private long characters;
    private long usedInput;
    private long usedOutput;

    /**
     * Holds nothing yet.
     *
     * @param outputTokens the limit of the answer; 0 if it has none
     * @param onWork hears, in a few words, of output that is not text
     */
    public StreamedAnswer(int outputTokens, Consumer<String> onText, Consumer<String> onWork) {
        this.outputTokens = outputTokens;
        this.onText = onText;
        this.onWork = onWork;
    }

    /** Empty until the server has said that the model stopped. */
    public Optional<StopReason> stopReason() {
        return Optional.ofNullable(stopReason);
    }

    /** The server's own words on why the model stopped. */
    public String stopDetail() {
        return explanation.isEmpty() ? stopWord : explanation.toString();
    }

    /** The size of the text, the reasoning and the calls together. */
    public long characters() {
        return characters;
    }

    /** The request's tokens as the server counts them, cached ones included; zero if it has not said. */
    public long usedInput() {
        return usedInput;
    }

    public long usedOutput() {
        return usedOutput;
    }

    public List<ToolExecutionRequest> toolCalls() {
        return calls.stream()
                .map(call -> ToolExecutionRequest.builder()
                        .id(call.id)
                        .name(call.name)
                        .arguments(call.arguments.toString())
                        .build())
                .toList();
    }

    public Optional<Reasoning> reasoning(String model, Api api) {
        return kept.isEmpty() ? Optional.empty() : Optional.of(new Reasoning(model, api, Json.write(kept)));
    }

    void addText(String delta) {
        if (!delta.isEmpty()) {
            characters += delta.length();
            onText.accept(delta);
        }
    }

    /** Servers give running totals, and leave out those that have not changed. */
    void count(long input, long output) {
        usedInput = Math.max(usedInput, input);
        usedOutput = Math.max(usedOutput, output);
    }

    void noteThinking(String delta) {
        noteWork("thinking", delta);
    }

    void noteArguments(String delta) {
        noteWork("preparing a tool call", delta);
    }

    Call addCall(String id, String name) {
        Call call = new Call(id, name);
        characters += 1L + id.length() + name.length();
        calls.add(call);
        return call;
    }

    /** Sets what must go back to the model with this message. */
    void keep(List<ObjectNode> items) {
        kept = items;
    }

    /** Some servers follow the real reason with a plain stop, which must not make a cut or refused answer whole. */
    void stop(String word) {
        if (!word.isEmpty() && (stopReason == null || stopReason == StopReason.FINISHED)) {
            stopReason = StopReason.of(word);
            stopWord = word;
        }
    }

    /** Adds to the explanation of a refusal. Like the model's text, it comes in pieces. */
    void explain(String delta) {
        characters += delta.length();
        explanation.append(delta);
    }

    boolean reachesLimit(int tokens) {
        return outputTokens > 0 && tokens >= Math.max(outputTokens, Responses.LEAST_OUTPUT_TOKENS);
    }

    boolean isExplained() {
        return !explanation.isEmpty();
    }

    private void noteWork(String status, String delta) {
        if (!delta.isEmpty()) {
            characters += delta.length();
            onWork.accept(status);
        }
    }

    /** A tool call as it grows. */
    static final class Call {
        final StringBuilder arguments = new StringBuilder();
        String id;
        String name;

        private Call(String id, String name) {
            this.id = id;
            this.name = name;
        }

        /** Takes JSON text, or the object itself, as some servers send it. Returns what was added. */
        String addArguments(JsonNode piece) {
            String text = piece.isContainerNode() ? piece.toString() : Json.text(piece);
            arguments.append(text);
            return text;
        }
    }
}
