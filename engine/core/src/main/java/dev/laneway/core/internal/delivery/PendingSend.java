package dev.laneway.core.internal.delivery;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry that is being sent, with its text. Only its route's sender touches it. */
final class PendingSend {
    final OutboxEntry entry;
    Progress progress;
    private @Nullable List<Chunk> chunks;

    PendingSend(OutboxEntry entry, Progress progress) {
        this.entry = entry;
        this.progress = progress;
    }

    List<Chunk> chunks(ChannelConnection connection) {
        if (chunks == null) {
            if (progress.chunkLength() == 0 || (progress.sent() == 0 && progress.doubt() == Progress.Doubt.NONE)) {
                progress = progress.split(connection.chunkLength(entry.parts()));
            }
            chunks = Chunk.of(entry.parts(), progress.chunkLength());
        }
        return chunks;
    }
}
