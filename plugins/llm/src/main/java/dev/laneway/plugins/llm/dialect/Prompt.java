package dev.laneway.plugins.llm.dialect;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.laneway.plugins.llm.config.Api;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What to ask a model.
 *
 * @param outputTokens the longest answer; 0 leaves it to the server
 */
public record Prompt(List<ChatMessage> messages, List<ToolSpecification> tools, int outputTokens, Set<Quirk> quirks) {
    boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    /** For each of the model's own messages, in order, the reasoning that goes back with it; often none. */
    List<List<ObjectNode>> reasoning(Api api) {
        List<List<ObjectNode>> reasoning = new ArrayList<>();
        for (ChatMessage message : messages) {
            if (message instanceof AiMessage written) {
                reasoning.add(Reasoning.itemsOf(written, api));
            }
        }
        return reasoning;
    }
}
