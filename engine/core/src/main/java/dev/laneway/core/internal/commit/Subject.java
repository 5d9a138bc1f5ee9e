package dev.laneway.core.internal.commit;

import org.jspecify.annotations.Nullable;

/**
 * What a job is about, so that its group can read it in advance and a failure can be pinned on it.
 *
 * @param seenKey the message id that it will look for
 */
public record Subject(@Nullable String session, @Nullable String seenKey) {
    public static final Subject NONE = new Subject(null, null);

    public static Subject of(@Nullable String session) {
        return session == null ? NONE : new Subject(session, null);
    }
}
