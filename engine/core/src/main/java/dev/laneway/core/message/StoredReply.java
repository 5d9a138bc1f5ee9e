package dev.laneway.core.message;

import java.util.List;

/**
 * A reply in a session's history.
 *
 * @param number from the same counter as {@link Message#number()}, so the two sort together
 * @param aboutId the id of the message that it answers or concerns; for an answer, that is its run's lead
 * @param at milliseconds since the epoch
 */
public record StoredReply(
        long number, String session, Utterance.Kind kind, String aboutId, List<ReplyPart> parts, long at) {
    public String text() {
        return ReplyPart.asText(parts);
    }
}
