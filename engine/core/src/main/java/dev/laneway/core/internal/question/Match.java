package dev.laneway.core.internal.question;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one node has that an answer may be meant for.
 *
 * @param earlierReply what this very message was told, if it has closed a question there
 * @param hasClosed whether the node can say what became of a question that is no longer open
 */
record Match(@Nullable String earlierReply, List<Open> open, boolean hasClosed) {
    record Open(String id, String session, boolean mayAnswer) {}
}
