package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;

/**
 * JSON as servers write it. Messages are read as trees: the SDK's reader logs each before it can be redacted, and its
 * types refuse a whole list for one odd entry.
 */
final class Messages {
    /** The most that one line of a program, or one answer over HTTP, may hold. */
    static final int MAX_BYTES = 16 << 20;

    static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Messages() {}

    /** A missing node, if the text is not JSON. */
    static JsonNode read(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    static String write(JSONRPCMessage message) {
        return JSON.valueToTree(message).toString();
    }
}
