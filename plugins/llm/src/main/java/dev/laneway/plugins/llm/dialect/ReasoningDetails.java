package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * OpenRouter's {@code reasoning_details}. A block streams in pieces, and its signature holds only for the whole. The
 * pieces may all have the index 0, so a block also ends where the type changes or once it is signed.
 */
final class ReasoningDetails {
    private final List<Block> blocks = new ArrayList<>();

    /** Returns the reasoning that the pieces add. */
    String add(JsonNode pieces) {
        String added = "";
        for (ObjectNode piece : Json.objects(pieces)) {
            if (blocks.isEmpty() || !blocks.getLast().continuesWith(piece)) {
                blocks.add(new Block(Json.object(), new StringBuilder()));
            }
            added = blocks.getLast().add(piece);
        }
        return added;
    }

    void putInto(ObjectNode message) {
        for (Block block : blocks) {
            String field = textField(block.fields);
            if (block.fields.has(field)) {
                block.fields.put(field, block.text.toString());
            }
            message.withArrayProperty("reasoning_details").add(block.fields);
        }
    }

    private static String textField(JsonNode piece) {
        return Reasoning.isA("reasoning.summary", piece) ? "summary" : "text";
    }

    private record Block(ObjectNode fields, StringBuilder text) {
        boolean continuesWith(ObjectNode piece) {
            return !piece.has("data")
                    && piece.path("type").equals(fields.path("type"))
                    && piece.path("index").equals(fields.path("index"))
                    && Json.text(fields.path("signature")).isEmpty();
        }

        String add(ObjectNode piece) {
            String added = Json.text(piece.path(textField(piece)));
            text.append(added);
            for (Map.Entry<String, JsonNode> field : piece.properties()) {
                if (!field.getValue().isNull() || !fields.has(field.getKey())) {
                    fields.set(field.getKey(), field.getValue());
                }
            }
            return added;
        }
    }
}
