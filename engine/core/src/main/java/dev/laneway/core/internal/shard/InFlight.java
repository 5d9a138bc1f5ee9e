package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.message.Limits;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Bounds the submissions that wait for a commit, since each holds its text and a slow store would let them pile up. Half of
 * the room is kept for owners who have little in flight, so that one cannot lock out the others.
 */
@Singleton
final class InFlight {
    private static final long MOST_BYTES = 64L << 20;
    private static final int SUBMISSION_BYTES = 512;

    /** A guess, since a file does not know its size. */
    private static final int FILES_BYTES = 4 << 20;

    private final Map<String, Long> byOwner = new HashMap<>();
    private long bytes;

    @Inject
    InFlight() {}

    /** Returns what to run once the submission has its answer; empty if there is no room. */
    Optional<Runnable> enter(Prepared submission) {
        // An answer lets a run go on, and so frees room. A plugin's command had room before it ran, and must not run
        // again.
        boolean mustPass = submission.command() instanceof Command.Answer
                || submission.command() instanceof Command.Done
                || (!submission.isPrompt() && submission.requester().admin());
        return enter(
                submission.isLimited() ? submission.origin().owner() : submission.session(),
                2 * submission.content().textBytes(),
                mustPass);
    }

    /** The same for one that waits for a plugin. A channel's files are not fetched yet, but a program's may be in memory. */
    Optional<Runnable> enter(Submission submission) {
        boolean holdsFiles =
                submission.inbound().isEmpty() && !submission.attachments().isEmpty();
        return enter(
                submission.isLimited() ? submission.origin().owner() : submission.session(),
                2L * Math.min(submission.text().length(), Limits.TEXT_BYTES) + (holdsFiles ? FILES_BYTES : 0),
                false);
    }

    private synchronized Optional<Runnable> enter(String owner, long contentBytes, boolean mustPass) {
        long size = SUBMISSION_BYTES + contentBytes;
        boolean hasRoom =
                bytes + size <= (byOwner.getOrDefault(owner, 0L) > MOST_BYTES / 10 ? MOST_BYTES / 2 : MOST_BYTES);
        if (!hasRoom && !mustPass) {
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
