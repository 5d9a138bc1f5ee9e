package dev.laneway.gateway.protocol;

import dev.laneway.core.message.OpenQuestion;
import dev.laneway.core.message.ReplyPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol's {@code <question>}. */
record QuestionJson(
        String id,
        String sessionKey,
        String runId,
        String text,
        @Nullable String details,
        @Nullable List<String> choices,
        boolean forAdmin,
        long expiresAt) {
    static QuestionJson of(String key, OpenQuestion question) {
        return new QuestionJson(
                question.id(),
                key,
                question.messageId(),
                question.text(),
                Wire.unlessEmpty(question.details()),
                question.choices().isEmpty() ? null : question.choices(),
                question.forAdmin(),
                question.expiresAt().toEpochMilli());
    }

    /** The id of the question that these parts put; null if they put none. */
    static @Nullable String idIn(List<ReplyPart> parts) {
        return !parts.isEmpty() && parts.getFirst() instanceof ReplyPart.Question question ? question.id() : null;
    }
}
