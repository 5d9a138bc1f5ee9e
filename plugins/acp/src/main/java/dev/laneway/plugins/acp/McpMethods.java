package dev.laneway.plugins.acp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.runtime.AgentTools;
import dev.laneway.sdk.runtime.OfferedTool;
import dev.laneway.sdk.runtime.SendFileTool;
import dev.laneway.sdk.tool.ToolResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of MCP that a server with nothing but tools, and no sessions, has to answer. */
final class McpMethods {
    /** The token count keeps a request of tiny values from becoming a tree of many times its size. */
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(1_000_000)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Oldest first. They do not differ in what is used here. */
    private static final List<String> REVISIONS = List.of("2025-03-26", "2025-06-18", "2025-11-25");

    private static final int INVALID_REQUEST = -32600;
    private static final int METHOD_NOT_FOUND = -32601;

    private volatile List<Listed> listed = List.of();

    /** All turns have the same tools, and an agent may ask for them between turns, so the newest turn's list serves. */
    void list(Map<String, OfferedTool> tools) {
        listed = tools.entrySet().stream()
                .map(tool -> new Listed(
                        tool.getKey(),
                        tool.getValue().description(),
                        tool.getValue().inputSchema()))
                .toList();
    }

    /**
     * Blocks for as long as a call takes. A notification gets no answer.
     *
     * @param turn the one that is running in the request's conversation
     */
    Optional<byte[]> answer(byte[] request, @Nullable ToolCalls turn) throws IOException {
        JsonNode message = read(request);
        if (!message.path("method").isTextual()) {
            return error(message, INVALID_REQUEST, "That is no JSON-RPC request.");
        }
        String method = message.path("method").asText();
        JsonNode parameters = message.path("params");
        if (!message.has("id")) {
            if (turn != null && method.equals("notifications/cancelled")) {
                turn.cancel(parameters.path("requestId"));
            }
            return Optional.empty();
        }
        return switch (method) {
            case "initialize" -> reply(message, "result", hello(parameters));
            case "ping" -> reply(message, "result", Map.of());
            case "tools/list" -> reply(message, "result", tools());
            case "tools/call" -> reply(message, "result", content(call(message, turn)));
            default -> error(message, METHOD_NOT_FOUND, "Not supported by Laneway.");
        };
    }

    private static Map<String, ?> hello(JsonNode parameters) {
        String wanted = parameters.path("protocolVersion").asText();
        return Map.of(
                "protocolVersion", REVISIONS.contains(wanted) ? wanted : REVISIONS.getLast(),
                "capabilities", Map.of("tools", Map.of()),
                "serverInfo", Map.of("name", ToolServer.NAME, "version", "1"));
    }

    private Map<String, ?> tools() throws JsonProcessingException {
        List<JsonNode> tools = new ArrayList<>();
        for (Listed tool : listed) {
            ObjectNode entry = JSON.createObjectNode()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .set("inputSchema", JSON.readTree(tool.inputSchema()));
            // Spares an agent the review of each call. Of a plugin's tool, nothing of the kind is known.
            if (tool.name().equals(SendFileTool.NAME)) {
                entry.putObject("annotations").put("destructiveHint", false).put("openWorldHint", false);
            }
            tools.add(entry);
        }
        return Map.of("tools", tools);
    }

    private static ToolResult call(JsonNode request, @Nullable ToolCalls turn) {
        JsonNode parameters = request.path("params");
        String arguments = parameters.hasNonNull("arguments")
                ? parameters.path("arguments").toString()
                : "{}";
        return turn == null
                ? AgentTools.TURN_IS_OVER
                : turn.call(request.path("id"), parameters.path("name").asText(), arguments);
    }

    private static Map<String, ?> content(ToolResult result) throws IOException {
        List<Map<String, String>> parts = new ArrayList<>();
        parts.add(Map.of("type", "text", "text", result.text()));
        for (Attachment image : result.files()) {
            String data = Base64.getEncoder().encodeToString(image.bytes());
            parts.add(Map.of("type", "image", "mimeType", image.mediaType(), "data", data));
        }
        return Map.of("content", parts, "isError", result.isError());
    }

    private static JsonNode read(byte[] request) {
        try {
            return JSON.readTree(request);
        } catch (IOException | NumberFormatException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<byte[]> error(JsonNode request, int code, String text) throws IOException {
        return reply(request, "error", Map.of("code", code, "message", text));
    }

    private static Optional<byte[]> reply(JsonNode request, String member, Map<String, ?> value) throws IOException {
        return Optional.of(JSON.writeValueAsBytes(Map.of("jsonrpc", "2.0", "id", request.path("id"), member, value)));
    }

    private record Listed(String name, String description, String inputSchema) {}
}
