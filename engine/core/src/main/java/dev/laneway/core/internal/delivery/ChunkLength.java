package dev.laneway.core.internal.delivery;

import dev.laneway.core.message.ReplyPart;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Finds the length to which a reply must be split so that each chunk also fits once its channel has formatted it. One length
 * serves the whole reply and is stored, so no later answer of the channel can shift chunks that were sent.
 */
final class ChunkLength {
    private static final int SHORTEST = 50;

    private ChunkLength() {}

    /** Every chunk leaves room for the mark, so that a repeat fits too. */
    static int unformatted(int maxTextLength) {
        return maxTextLength - ChunkSender.REPEAT_MARK.length();
    }

    /**
     * Each pass takes at least a fifth off, so their number depends on the channel's limit and not on the text. If no length
     * fits, the measure is of no use, and the platform is left to decide.
     */
    static int formatted(List<ReplyPart> parts, int maxTextLength, ToIntFunction<String> measure) {
        int length = unformatted(maxTextLength);
        while (true) {
            long next = length;
            for (Chunk chunk : Chunk.of(parts, length)) {
                if (chunk instanceof Chunk.Text text) {
                    String marked = ChunkSender.REPEAT_MARK + text.text();
                    int formatted = measure.applyAsInt(marked);
                    if (formatted > maxTextLength) {
                        long inProportion = (long) text.text().length() * maxTextLength / formatted;
                        next = Math.min(next, Math.min(length * 4L / 5, inProportion));
                    }
                }
            }
            if (next == length) {
                return length;
            }
            if (length == SHORTEST) {
                return unformatted(maxTextLength);
            }
            length = (int) Math.max(SHORTEST, next);
        }
    }
}
