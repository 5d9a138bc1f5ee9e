package dev.laneway.core.internal.delivery;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How far an {@link OutboxEntry} has got. Times are milliseconds since the epoch.
 *
 * @param chunkLength the limit that it was split to, kept so that a changed limit cannot shift chunks already sent
 * @param sent how many chunks the platform has
 * @param doubt whether the platform may have the next one too
 * @param firstTryAt when that chunk was first tried with an unknown result
 * @param failures how many tries in a row have failed
 * @param previewId the preview that the first chunk replaces, if any
 * @param undelivered whether it is set aside until an operator retries it
 */
record Progress(
        int chunkLength,
        int sent,
        Doubt doubt,
        long firstTryAt,
        int failures,
        Pause pause,
        long expiresAt,
        @Nullable String previewId,
        String problem,
        boolean undelivered) {

    static final Duration MAX_WAIT = Duration.ofHours(24);

    static Progress none(long createdAt) {
        return new Progress(0, 0, Doubt.NONE, 0, 0, Pause.NONE, createdAt + MAX_WAIT.toMillis(), null, "", false);
    }

    /** For a reply whose own progress is gone. */
    static Progress sentUpTo(int chunk) {
        return new Progress(0, chunk, Doubt.NONE, 0, 0, Pause.NONE, 0, null, "", false);
    }

    /** The platform does not have this chunk after all. */
    Progress backTo(int chunk) {
        return chunk > sent ? this : sentUpTo(chunk).split(chunkLength);
    }

    Progress split(int length) {
        return new Progress(length, sent, doubt, firstTryAt, failures, pause, expiresAt, previewId, problem, false);
    }

    Progress replacing(@Nullable String preview) {
        return new Progress(chunkLength, sent, doubt, firstTryAt, failures, pause, expiresAt, preview, problem, false);
    }

    Progress doubted(Doubt level, long now) {
        long first = doubt == Doubt.NONE ? now : firstTryAt;
        return new Progress(chunkLength, sent, level, first, failures, pause, expiresAt, previewId, problem, false);
    }

    Progress oneMoreSent() {
        return new Progress(chunkLength, sent + 1, Doubt.NONE, 0, 0, Pause.NONE, expiresAt, null, "", false);
    }

    Progress deferred(Pause next, String why) {
        return new Progress(chunkLength, sent, doubt, firstTryAt, failures + 1, next, expiresAt, previewId, why, false);
    }

    Progress givenUp(String why) {
        return new Progress(chunkLength, sent, doubt, firstTryAt, failures, Pause.NONE, expiresAt, null, why, true);
    }

    /** An operator asks for one more try, so even a chunk that was repeated once may go again, marked. */
    Progress retried(long now) {
        Doubt level = doubt == Doubt.NONE ? Doubt.NONE : Doubt.MAYBE_SENT;
        return new Progress(
                chunkLength, sent, level, firstTryAt, 0, Pause.NONE, now + MAX_WAIT.toMillis(), null, "", false);
    }

    /** A wait that outlasts a restart. */
    record Pause(long since, long lengthMs) {
        static final Pause NONE = new Pause(0, 0);

        /** Never more than its length, because the wall clock may have been set back. */
        long leftMs(long now) {
            return Math.clamp(since + lengthMs - now, 0, lengthMs);
        }
    }

    /** What is known of a chunk that is not counted as sent. */
    enum Doubt {
        NONE,
        MAYBE_SENT,
        /** The one marked repeat is spent too. */
        MAYBE_REPEATED
    }
}
