package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import reactor.core.publisher.Mono;

/** What differs between the revisions of the protocol. Cancelling one of the results cancels its request. */
interface Revision {
    Map<String, String> CLIENT = Map.of("name", "laneway", "version", "1");

    /** Whether the server said that it has tools. */
    boolean hasTools();

    /** Any request but a call. */
    Mono<JsonNode> request(String method, Map<String, ?> params);

    /** A request that does nothing, and that a working server answers. */
    Mono<JsonNode> probe();

    /** Calls a tool, given its entry in the server's list. */
    Mono<JsonNode> call(JsonNode tool, Map<String, Object> arguments, DoubleConsumer onProgress);

    /** Why this entry of the server's list cannot be called, if it cannot. */
    default Optional<String> objectionTo(JsonNode tool) {
        return Optional.empty();
    }
}
