package dev.laneway.core.delivery;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry on its way. Only its route's sender touches it. */
final class PendingSend {
    final OutboxEntry entry;
    Progress progress;

    /** The end of its own back-off, on the clock that never jumps. */
    long notBefore;

    /** The preview that its first chunk should replace, until the sender has looked at it. */
    @Nullable
    Preview preview;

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
            chunks = ReplySplitter.split(entry.text(), progress.chunkLength());
        }
        return chunks;
    }
}
