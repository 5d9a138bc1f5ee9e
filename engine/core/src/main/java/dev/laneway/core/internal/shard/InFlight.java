package dev.laneway.core.internal.shard;

import dev.laneway.core.internal.admission.Prepared;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Bounds the submissions that wait for a commit, since each holds its text and a slow store would let them pile up. Half of
 * the room is kept for owners who have little in flight, so that one cannot lock out the others.
 */
final class InFlight {
    private static final long MOST_BYTES = 64L << 20;
    private static final int SUBMISSION_BYTES = 512;

    private final Map<String, Long> byOwner = new HashMap<>();
    private long bytes;

    /** Returns what to run once the submission has its answer; empty if there is no room. */
    synchronized Optional<Runnable> enter(Prepared submission) {
        String owner = submission.isLimited() ? submission.origin().owner() : submission.session();
        long size = SUBMISSION_BYTES + 2 * submission.content().textBytes();
        boolean hasRoom =
                bytes + size <= (byOwner.getOrDefault(owner, 0L) > MOST_BYTES / 10 ? MOST_BYTES / 2 : MOST_BYTES);
        if (!hasRoom && !(submission.isCommand() && submission.requester().admin())) {
            return Optional.empty();
        }
        add(owner, size);
        return Optional.of(() -> add(owner, -size));
    }

    private synchronized void add(String owner, long size) {
        bytes += size;
        byOwner.merge(owner, size, (held, more) -> held + more == 0 ? null : held + more);
    }
}
