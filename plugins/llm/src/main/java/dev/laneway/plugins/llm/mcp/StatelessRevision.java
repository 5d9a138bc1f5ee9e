package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.mcp.McpFailure.Kind;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.ToolParamHeaderAnnotations;
import io.modelcontextprotocol.modern.client.McpAsyncClient;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpInputHandlerMissingException;
import io.modelcontextprotocol.modern.client.McpMissingClientCapabilityException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import reactor.core.publisher.Mono;

/**
 * Revision 2026-07-28, in which each request stands alone. The SDK's client makes the calls, with their headers and
 * rounds. It does not read the list, because it would refuse all of it for one odd entry.
 */
final class StatelessRevision implements Revision {
    static final String VERSION = "2026-07-28";

    static final String DISCOVER = "server/discover";
    private static final Duration BEFORE_NEXT_SUBSCRIPTION = Duration.ofSeconds(10);

    private final Transport transport;
    private final boolean hasTools;
    private final McpAsyncClient client;

    private StatelessRevision(Transport transport, boolean hasTools) {
        this.transport = transport;
        this.hasTools = hasTools;
        client = McpClient.async(transport)
                .jsonMapper(new JacksonMcpJsonMapper(Messages.JSON))
                .clientInfo(Messages.JSON.convertValue(CLIENT, McpSchema.Implementation.class))
                .build();
    }

    static Mono<Revision> open(Transport transport) {
        return request(transport, DISCOVER, Map.of()).map(server -> {
            JsonNode tools = server.path("capabilities").path("tools");
            StatelessRevision revision = new StatelessRevision(transport, tools.isObject());
            if (tools.path("listChanged").asBoolean()) {
                revision.subscribe();
            }
            return revision;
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

    @Override
    public Mono<JsonNode> probe() {
        return request(DISCOVER, Map.of());
    }

    @Override
    public Mono<JsonNode> call(JsonNode tool, Map<String, Object> arguments, DoubleConsumer onProgress) {
        return client.tool(definitionOf(tool))
                .arguments(arguments)
                .progress(notice -> Mono.fromRunnable(() -> onProgress.accept(notice.progress())))
                .call()
                .<JsonNode>map(Messages.JSON::valueToTree)
                .onErrorMap(RuntimeException.class, this::failureOf);
    }

    @Override
    public Optional<String> objectionTo(JsonNode tool) {
        return transport.mirrorsToolParams()
                        && !ToolParamHeaderAnnotations.parse(definitionOf(tool)).isValid()
                ? Optional.of("its schema has an x-mcp-header that is not allowed")
                : Optional.empty();
    }

    private void subscribe() {
        Mono.defer(() -> request("subscriptions/listen", Map.of("notifications", Map.of("toolsListChanged", true))))
                .onErrorComplete()
                .then(Mono.delay(BEFORE_NEXT_SUBSCRIPTION))
                .repeat(transport::isOpen)
                .subscribe();
    }

    private McpFailure failureOf(RuntimeException e) {
        if (e instanceof McpInputHandlerMissingException || e instanceof McpMissingClientCapabilityException) {
            return new McpFailure(
                    Kind.REFUSED, "the tool wants to ask the user or the model a question, which it cannot do here");
        }
        return new McpFailure(
                e instanceof McpException ? Kind.REFUSED : Kind.LOST,
                transport.redactError(String.valueOf(e.getMessage())));
    }

    private static McpSchema.Tool definitionOf(JsonNode tool) {
        JsonNode schema = tool.path("inputSchema");
        return McpSchema.Tool.builder(
                        tool.path("name").asText(), schema.isObject() ? Json.toMap(schema) : Map.of("type", "object"))
                .build();
    }

    private static Mono<JsonNode> request(Transport transport, String method, Map<String, ?> params) {
        Map<String, Object> described = new HashMap<>(params);
        described.put(
                "_meta",
                Map.of(
                        MetaKeys.PROTOCOL_VERSION, VERSION,
                        MetaKeys.CLIENT_INFO, CLIENT,
                        MetaKeys.CLIENT_CAPABILITIES, Map.of()));
        return Transport.resultOf(
                transport.exchange(transport.request(method, described, VERSION).build()));
    }
}
