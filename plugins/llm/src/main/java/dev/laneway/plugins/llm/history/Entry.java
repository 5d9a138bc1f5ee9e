package dev.laneway.plugins.llm.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.laneway.plugins.llm.dialect.Reasoning;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One part of a conversation. Tool calls share an entry with their results, so neither a crash nor a summary can part
 * them, and any run of entries makes a valid request.
 */
sealed interface Entry extends LogRecord {
    int FRAMING_TOKENS = 8;
    int IMAGE_TOKENS = 1600;
    String WITHDRAWN = "[Left out, because the model's provider did not accept it.]";

    /** A message to the model. */
    record Input(String id, String turn, String text, List<Image> images) implements Entry {}

    /** A model's tool calls, with their results. With no calls, it is a message that the server has paused. */
    record Step(
            String text,
            List<ToolUse> tools,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Reasoning reasoning) implements Entry {
        Step withTools(UnaryOperator<ToolUse> change) {
            return new Step(text, tools.stream().map(change).toList(), reasoning);
        }
    }

    /**
     * A model's plain answer.
     *
     * @param sent whether it is stored together with its delivery; if not, the end of the run delivers it
     */
    record Answer(
            String text,
            boolean sent,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Reasoning reasoning) implements Entry {}

    /** The end of a turn that had no answer, with what the model had written by then. */
    record Unfinished(String text) implements Entry {}

    /** An image whose content is in {@link Images}. */
    record Image(String key, String mediaType) {}

    String text();

    /** Without its images, which only the newest turns send. */
    default int tokens() {
        int tokens = FRAMING_TOKENS + Tokens.estimate(text());
        return switch (this) {
            case Step step ->
                tokens
                        + tokens(step.reasoning())
                        + step.tools().stream().mapToInt(ToolUse::tokens).sum();
            case Answer answer -> tokens + tokens(answer.reasoning());
            case Input unused -> tokens;
            case Unfinished unused -> tokens;
        };
    }

    default List<Image> allImages() {
        if (this instanceof Step step) {
            return step.tools().stream().flatMap(use -> use.images().stream()).toList();
        }
        return this instanceof Input input ? input.images() : List.of();
    }

    /** The ids of what came from outside the model, and so can be withdrawn. */
    default Stream<String> inputIds() {
        if (this instanceof Step step) {
            return step.tools().stream().map(ToolUse::id);
        }
        return this instanceof Input input ? Stream.of(input.id()) : Stream.empty();
    }

    /** This entry, with a placeholder for each withdrawn part. */
    default Entry without(Set<String> ids) {
        if (this instanceof Step step && !ids.isEmpty()) {
            return step.withTools(use -> ids.contains(use.id()) ? use.with(WITHDRAWN, use.failed(), List.of()) : use);
        }
        return this instanceof Input input && ids.contains(input.id())
                ? new Input(input.id(), input.turn(), WITHDRAWN, List.of())
                : this;
    }

    default Entry withoutReasoning() {
        if (this instanceof Step step) {
            return new Step(step.text(), step.tools(), null);
        }
        return this instanceof Answer answer ? new Answer(answer.text(), answer.sent(), null) : this;
    }

    private static int tokens(@Nullable Reasoning reasoning) {
        return reasoning == null ? 0 : Tokens.estimate(reasoning.items());
    }
}
