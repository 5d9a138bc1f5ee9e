package dev.laneway.gateway.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <row>}. */
sealed interface RowJson {
    /** A person's message, or one of the engine's own. */
    record Asked(
            String key,
            String kind,
            long number,
            long at,
            String runId,
            @Nullable String takenBy,
            @Nullable Boolean answeredBeforeSteer,
            String text,
            @Nullable Boolean excerpt,
            @Nullable List<StateJson.File> attachments,
            String sender,
            String channel,
            String role,
            boolean isOwn,
            @Nullable Boolean fromAdmin,
            String mode,
            String via,
            String state,
            @Nullable Long position,
            @Nullable Boolean awaitsStep,
            String label,
            @Nullable String note,
            @Nullable Boolean canCancel)
            implements RowJson {}

    /**
     * A reply's text, one of its files, or a question.
     *
     * @param part tells apart the rows of one reply, and orders them
     */
    record Said(
            String key,
            String kind,
            long number,
            int part,
            long at,
            String runId,
            String text,
            @Nullable FileJson file,
            @Nullable String questionId,
            @Nullable QuestionJson question,
            @Nullable Boolean canAnswer)
            implements RowJson {}
}
