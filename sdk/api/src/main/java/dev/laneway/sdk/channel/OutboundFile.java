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

    /**
     * The file's name, not empty, with at most 60 characters and no slash, quote or control character. Its end is kept,
     * since platforms take a file's type from that.
     */
    public String safeName() {
        String safe = file.name().replaceAll("[\\p{Cc}\\p{Cf}/\\\\\"]", "_").strip();
        int excess = safe.codePointCount(0, safe.length()) - 60;
        return safe.isEmpty() ? "file" : safe.substring(safe.offsetByCodePoints(0, Math.max(0, excess)));
    }
}
