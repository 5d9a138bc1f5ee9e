package dev.laneway.core.api;

import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.SessionKey;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A background run. Times are milliseconds since the epoch, and zero until they have come.
 *
 * @param name a cron job's id; for a subagent, the start of its task
 * @param parent the run that started it; null for a cron job
 * @param detail the start of its answer, or why it has none
 */
public record Task(
        long id,
        Kind kind,
        String name,
        @Nullable Parent parent,
        State state,
        long createdAt,
        long startedAt,
        long endedAt,
        String detail) {

    /** The key of the session that it runs in. */
    public String session() {
        return SessionKey.ofTask(id).value();
    }

    /** Empty if no task runs in the session with this key. */
    public static Optional<Long> idOf(String session) {
        return SessionKey.taskOf(session);
    }

    /** What started a task. */
    public enum Kind {
        SUBAGENT,
        NESTED,
        CRON;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Where a task stands. */
    public enum State {
        WAITING,
        RUNNING,
        SUCCEEDED,
        FAILED,
        TIMED_OUT,
        CANCELLED,
        /** A restart left nobody to take its result, or it was cut by crashes too often. */
        LOST;

        public boolean hasEnded() {
            return this != WAITING && this != RUNNING;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The run that started a subagent.
     *
     * @param root the session at the top of the chain of subagents
     * @param origin how a result goes back to the parent's session, and who owns it
     * @param awaited whether the run waits for the result; if not, it goes back as a message
     * @param depth that of the subagent itself, from one
     */
    public record Parent(
            String session, long run, String root, Origin origin, Placement placement, boolean awaited, int depth) {}
}
