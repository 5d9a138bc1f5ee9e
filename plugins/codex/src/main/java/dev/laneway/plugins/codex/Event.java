package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.SteeringBatch;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** What other threads tell a run. The run's own thread handles these one at a time, so it needs no locks. */
sealed interface Event {
    /** What Codex says of its own accord. */
    sealed interface FromCodex extends Event {
        JsonNode parameters();
    }

    record Notified(String method, JsonNode parameters) implements FromCodex {}

    /** Codex refused to start the turn, or the child is gone. Either way, no turn is running. */
    record Failed(IOException cause) implements Event {}

    /** Codex waits for the result of one of the {@link DynamicTools}. */
    record ToolCalled(JsonNode parameters, Consumer<Map<String, ?>> answer) implements FromCodex {}

    /** Codex waits for a yes or a no; see {@link ApprovalRequests}. */
    record ApprovalAsked(String method, JsonNode parameters, Consumer<Map<String, ?>> answer) implements FromCodex {}

    record BatchReady(SteeringBatch batch) implements Event {}

    record SteerRefused(Refusal refusal) implements Event {}
}
