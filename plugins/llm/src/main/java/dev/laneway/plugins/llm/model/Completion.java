package dev.laneway.plugins.llm.model;

import dev.laneway.plugins.llm.dialect.Reasoning;
import dev.laneway.plugins.llm.dialect.StopReason;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What one model call produced.
 *
 * @param text without the reasoning that stood in it
 * @param stopDetail the server's own word for the stop, fit to be shown
 */
public record Completion(
        String text,
        List<ToolExecutionRequest> toolCalls,
        Optional<Reasoning> reasoning,
        StopReason stopReason,
        String stopDetail) {
    private static final Pattern VISIBLE = Pattern.compile("[^\\p{Z}\\p{Cc}\\p{Cf}\\p{M}\\u2800\\u3164]");

    /** Whether the model may have had more to write. None of its calls may then run. */
    public boolean isCut() {
        return stopReason != StopReason.FINISHED && stopReason != StopReason.PAUSED;
    }

    /** Whether it gives neither the reader nor the loop anything. */
    public boolean isEmpty() {
        return toolCalls.isEmpty()
                && stopReason != StopReason.PAUSED
                && !VISIBLE.matcher(text).find();
    }
}
