package dev.laneway.plugins.llm.history;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.json.Json;
import dev.laneway.plugins.llm.tool.ToolNames;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool call and its result. Whatever the model wrote, it has a form that providers accept in a later request.
 *
 * @param arguments a JSON object
 */
public record ToolUse(
        String id,
        String name,
        String arguments,
        String result,
        boolean failed,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Entry.Image> images) {
    private static final String NOT_RUN = "The call was not made, because the turn was interrupted.";
    private static final String MALFORMED = "The call was not made: its arguments are not a JSON object.";
    private static final String CUT =
            "The call was not made: your message was cut off at its length limit. Write less in one message.";

    /**
     * A call that has not been made yet.
     *
     * @param isCut whether its message was cut off, so that even arguments which look whole may not be
     */
    static ToolUse requested(ToolExecutionRequest call, boolean isCut) {
        JsonNode arguments = call.arguments().isBlank() ? Json.object() : Json.tree(call.arguments());
        return new ToolUse(
                call.id(),
                ToolNames.acceptable(call.name().isBlank() ? "unnamed" : call.name()),
                arguments.isObject() ? Json.write(arguments) : "{}",
                isCut ? CUT : arguments.isObject() ? NOT_RUN : MALFORMED,
                true,
                List.of());
    }

    public boolean canBeMade() {
        return result.equals(NOT_RUN);
    }

    ToolUse with(String newResult, boolean hasFailed, List<Entry.Image> newImages) {
        return new ToolUse(id, name, arguments, newResult, hasFailed, newImages);
    }

    ToolUse with(LogRecord.@Nullable Outcome outcome) {
        return outcome == null ? this : with(outcome.result(), outcome.failed(), outcome.images());
    }

    /** Only for a call that has been made, so that the model is shown less of what it wrote. */
    ToolUse withArgumentsWithin(int tokens) {
        if (Tokens.estimate(arguments) <= tokens) {
            return this;
        }
        String shortened = Json.write(Json.object().put("shortened", Tokens.clip(arguments, tokens / 2)));
        return new ToolUse(id, name, shortened, result, failed, images);
    }

    ToolUse withId(String replacement) {
        return new ToolUse(replacement, name, arguments, result, failed, images);
    }

    int tokens() {
        return 2 * Entry.FRAMING_TOKENS + Tokens.estimate(name) + Tokens.estimate(arguments) + Tokens.estimate(result);
    }
}
