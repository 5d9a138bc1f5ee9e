package dev.laneway.core.message;

import java.time.Instant;
import java.util.List;

/**
 * A question that a run waits on. In its texts, each character that would not show is spelled out, and none is Markdown.
 *
 * @param session the session that it was put in; for a subagent's, the one at the top of its chain
 * @param messageId the id of the message whose run asks
 * @param details exactly what would run; may be empty
 * @param choices empty for an approval
 */
public record OpenQuestion(
        String id,
        String session,
        String messageId,
        String text,
        String details,
        List<String> choices,
        boolean forAdmin,
        Instant expiresAt) {}
