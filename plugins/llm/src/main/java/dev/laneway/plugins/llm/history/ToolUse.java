package dev.laneway.plugins.llm.history;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import dev.laneway.plugins.llm.tool.ToolNames;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tool call and its result. Whatever the model wrote, it has a form that providers accept in a later request.
 *
 * @param arguments a JSON object
 */
public record ToolUse(String id, String name, String arguments, String result, boolean failed) {
    private static final String NOT_RUN = "The call was not made, because the turn was interrupted.";
    private static final String MALFORMED =
            "The call was not made: its arguments were cut off, or are not a JSON object.";

    /** A call that has not been made yet. */
    public static ToolUse requested(@Nullable String id, @Nullable String name, @Nullable String arguments) {
        Optional<String> object = arguments == null || arguments.isBlank()
                ? Optional.of("{}")
                : Json.read(arguments, JsonNode.class)
                        .filter(JsonNode::isObject)
                        .map(Json::write);
        return new ToolUse(
                Objects.requireNonNullElse(id, ""),
                ToolNames.acceptable(name == null || name.isBlank() ? "unnamed" : name),
                object.orElse("{}"),
                object.isPresent() ? NOT_RUN : MALFORMED,
                true);
    }

    @JsonIgnore
    public boolean isMalformed() {
        return result.equals(MALFORMED);
    }

    public ToolUse answeredWith(String output) {
        return new ToolUse(id, name, arguments, output.isBlank() ? "[No output.]" : output, false);
    }

    public ToolUse failedWith(String reason) {
        return new ToolUse(id, name, arguments, reason.isBlank() ? "[No reason given.]" : reason, true);
    }

    ToolUse withResult(String replacement) {
        return new ToolUse(id, name, arguments, replacement, failed);
    }

    ToolUse withId(String replacement) {
        return new ToolUse(replacement, name, arguments, result, failed);
    }

    int tokens() {
        return 2 * Entry.FRAMING_TOKENS + Tokens.estimate(name) + Tokens.estimate(arguments) + Tokens.estimate(result);
    }
}
