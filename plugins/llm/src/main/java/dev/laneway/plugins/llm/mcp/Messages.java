package dev.laneway.plugins.llm.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import java.util.Optional;

/**
 * JSON as servers write it. Messages are read as trees: the SDK's reader logs each before it can be redacted, and its
 * types refuse a whole list for one odd entry.
 */
final class Messages {
    /** The most that one line of a program, or one answer over HTTP, may hold. */
    static final int MAX_BYTES = 16 << 20;

    /** A message of tiny values would become a tree of many times its size. */
    private static final int MAX_TOKENS = 1_000_000;

    static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Messages() {}

    /** A missing node, if the text is not JSON or is past a limit. */
    static JsonNode read(String text) {
        return readWithinLimits(text).orElse(MissingNode.getInstance());
    }

    /** Empty if the text has too many tokens, too many levels or too large a number. A missing node if it is not JSON. */
    static Optional<JsonNode> readWithinLimits(String text) {
        try {
            return Optional.of(JSON.readTree(text));
        } catch (StreamConstraintsException | NumberFormatException pastALimit) {
            return Optional.empty();
        } catch (JsonProcessingException e) {
            return Optional.of(MissingNode.getInstance());
        }
    }

    static String write(JSONRPCMessage message) {
        return JSON.valueToTree(message).toString();
    }
}
