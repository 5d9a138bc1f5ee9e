package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.laneway.plugins.llm.json.Json;
import dev.langchain4j.data.message.AiMessage;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * The part of a model's message that only that model can read, and wants back unchanged. It is stored, so its
 * components are part of the history's format.
 *
 * @param model names the server and the model, since no other accepts its signatures
 * @param items a JSON array of objects, in the dialect's own form
 */
public record Reasoning(String model, Api api, String items) {
    private static final String ATTRIBUTE = "laneway.reasoning";

    /** The attributes under which it travels with a message. */
    public Map<String, Object> asAttributes() {
        return Map.of(ATTRIBUTE, this);
    }

    static List<ObjectNode> itemsOf(AiMessage message, Api api) {
        return message.attributes().get(ATTRIBUTE) instanceof Reasoning reasoning && reasoning.api == api
                ? Json.objects(Json.tree(reasoning.items))
                : List.of();
    }

    /**
     * Fills in a message that was kept whole, for its order. Its calls come from the history, which may have mended
     * their ids and arguments.
     */
    static List<ObjectNode> withCalls(List<ObjectNode> kept, String callType, List<ObjectNode> written) {
        Iterator<ObjectNode> calls =
                written.stream().filter(item -> isA(callType, item)).iterator();
        kept.stream().filter(item -> isA(callType, item)).forEach(call -> call.setAll(calls.next()));
        return kept;
    }

    static boolean isA(String type, JsonNode item) {
        return type.equals(item.path("type").textValue());
    }
}
