package dev.laneway.sdk.channel;

import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.Route;
import java.util.List;

/**
 * One file of a reply.
 *
 * @param file never empty. A model may have chosen its name, so that is not safe to use as a path or in a header.
 * @param idempotencyKey as {@link OutboundMessage#idempotencyKey()}
 * @param answers as {@link OutboundMessage#answers()}
 */
public record OutboundFile(Route route, Attachment file, long size, String idempotencyKey, List<String> answers) {
    public OutboundFile {
        answers = List.copyOf(answers);
    }
}
