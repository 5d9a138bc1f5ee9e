package dev.laneway.plugins.acp;

import com.agentclientprotocol.sdk.json.TypeRef;
import com.agentclientprotocol.sdk.spec.AcpClientTransport;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCError;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCMessage;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCNotification;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCRequest;
import com.agentclientprotocol.sdk.spec.AcpSchema.JSONRPCResponse;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.process.ChildProcess;
import dev.laneway.sdk.process.LineProtocol;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * The ACP SDK's transport, over a {@link ChildProcess}. The SDK's own would hand the agent the gateway's whole
 * environment, and leave it running after a crash. One thread reads, so a prompt's updates come before its result.
 */
final class ChildTransport implements AcpClientTransport {
    /** A line may hold the images of many messages. */
    private static final int MAX_LINE_MEBIBYTES = 256;

    /** A replayed session holds its images, which Base64 makes longer than Jackson allows by default. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(2 * Attachment.MAX_BYTES)
                    .build())
            .build());

    private final ChildProcess child;
    private final LineProtocol lines;

    ChildTransport(ChildProcess child) {
        this.child = child;
        lines = new LineProtocol("The ACP agent", child, MAX_LINE_MEBIBYTES);
    }

    LineProtocol lines() {
        return lines;
    }

    @Override
    public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
        return Mono.fromRunnable(() -> lines.read(line ->
                receive(line, message -> handler.apply(Mono.just(message)).subscribe())));
    }

    @Override
    public Mono<Void> sendMessage(JSONRPCMessage message) {
        // By way of a tree, because the SDK's types write their discriminator twice, which strict agents refuse.
        return Mono.defer(() -> lines.loss()
                .map(Mono::<Void>error)
                .orElseGet(() -> Mono.fromRunnable(
                        () -> child.sendLine(JSON.valueToTree(message).toString()))));
    }

    @Override
    public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
        return JSON.convertValue(data, JSON.constructType(type.getType()));
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.fromRunnable(child::end);
    }

    private boolean receive(String line, Consumer<JSONRPCMessage> receiver) {
        JsonNode message;
        try {
            message = JSON.readTree(line);
        } catch (JsonProcessingException notJson) {
            return false;
        }
        if (!(message.has("method") || message.has("id"))) {
            return false;
        }
        decode(message).ifPresent(receiver);
        return true;
    }

    /** The SDK logs errors and unknown notifications in full, so the first are redacted and the second left out. */
    private Optional<JSONRPCMessage> decode(JsonNode message) {
        String method = message.path("method").asText();
        JsonNode error = message.path("error");
        if (method.isEmpty()) {
            String detail = child.redact(error.path("message").asText() + " " + error.path("data"));
            return Optional.of(new JSONRPCResponse(
                    AcpSchema.JSONRPC_VERSION,
                    message.path("id").asText(),
                    message.hasNonNull("result") ? message.path("result") : JSON.createObjectNode(),
                    error.isObject() ? new JSONRPCError(error.path("code").asInt(), detail, null) : null));
        }
        if (message.has("id")) {
            return Optional.of(new JSONRPCRequest(method, message.path("id"), message.path("params")));
        }
        return method.equals(AcpSchema.METHOD_SESSION_UPDATE)
                ? Optional.of(new JSONRPCNotification(method, message.path("params")))
                : Optional.empty();
    }
}
