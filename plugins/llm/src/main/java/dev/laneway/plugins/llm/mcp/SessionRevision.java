package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.Map;
import java.util.UUID;
import java.util.function.DoubleConsumer;
import reactor.core.publisher.Mono;

/** The revisions up to 2025-11-25, in which {@code initialize} opens a session. For tools, they are all alike. */
final class SessionRevision implements Revision {
    private static final String NEWEST = ProtocolVersions.MCP_2025_11_25;

    private final Transport transport;
    private final boolean hasTools;
    private volatile boolean answersPings;

    private SessionRevision(Transport transport, boolean hasTools) {
        this.transport = transport;
        this.hasTools = hasTools;
    }

    static Mono<Revision> open(Transport transport) {
        var params = Map.of("protocolVersion", NEWEST, "capabilities", Map.of(), "clientInfo", CLIENT);
        return request(transport, McpSchema.METHOD_INITIALIZE, params).flatMap(server -> {
            String version = server.path("protocolVersion").asText();
            transport.agreeOn(version.matches("[0-9-]{10}") ? version : NEWEST);
            var revision =
                    new SessionRevision(transport, server.path("capabilities").hasNonNull("tools"));
            return Mono.fromFuture(transport.send(new JSONRPCNotification(McpSchema.METHOD_NOTIFICATION_INITIALIZED)))
                    .map(sent -> revision.begin());
        });
    }

    @Override
    public boolean hasTools() {
        return hasTools;
    }

    @Override
    public Mono<JsonNode> request(String method, Map<String, ?> params) {
        return request(transport, method, params);
    }

    /** Some servers ignore pings, and must not count as frozen for that. */
    @Override
    public Mono<JsonNode> probe() {
        return request(answersPings ? McpSchema.METHOD_PING : McpSchema.METHOD_TOOLS_LIST, Map.of());
    }

    @Override
    public Mono<JsonNode> call(JsonNode tool, Map<String, Object> arguments, DoubleConsumer onProgress) {
        String name = tool.path("name").asText();
        String token = UUID.randomUUID().toString();
        var params = Map.of("name", name, "arguments", arguments, "_meta", Map.of("progressToken", token));
        var request = transport.request(McpSchema.METHOD_TOOLS_CALL, params, NEWEST);
        return Transport.resultOf(transport.exchange(request.name(name).build()).doOnNext(message -> {
            if (message instanceof JSONRPCNotification notice
                    && notice.params() instanceof Map<?, ?> fields
                    && token.equals(fields.get("progressToken"))
                    && fields.get("progress") instanceof Number amount) {
                onProgress.accept(amount.doubleValue());
            }
        }));
    }

    private Revision begin() {
        transport.listen();
        request(McpSchema.METHOD_PING, Map.of()).onErrorComplete().subscribe(pong -> answersPings = true);
        return this;
    }

    private static Mono<JsonNode> request(Transport transport, String method, Map<String, ?> params) {
        return Transport.resultOf(
                transport.exchange(transport.request(method, params, NEWEST).build()));
    }
}
