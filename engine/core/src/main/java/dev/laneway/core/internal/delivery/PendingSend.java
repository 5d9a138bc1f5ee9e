package dev.laneway.core.internal.delivery;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry that is being sent, with its text. Only its route's sender touches it. */
final class PendingSend {
    final OutboxEntry entry;
    Progress progress;

    private @Nullable List<String> chunks;

    PendingSend(OutboxEntry entry, Progress progress) {
        this.entry = entry;
        this.progress = progress;
    }

    List<String> chunks(int maxLength) {
        if (chunks == null) {
            if (progress.sent() == 0 && progress.doubt() == Progress.Doubt.NONE) {
                progress = progress.split(maxLength);
            }
            chunks = ReplySplitter.split(entry.asText(), progress.chunkLength());
        }
        return chunks;
    }
}
