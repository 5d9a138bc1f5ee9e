package dev.laneway.sdk.runtime;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * A runtime that keeps something of a conversation outside its {@link ConversationState}, such as an agent's own files.
 * Without this, {@code /new}, {@code laneway sessions delete} and {@code history.retentionDays} delete that state alone.
 *
 * <ul>
 *   <li><b>FORGET-1</b> {@link #forget} deletes what is kept of that conversation, and of no other, or else warns of what is
 *       left.
 *   <li><b>FORGET-2</b> It may be called again for the same conversation, and what is already gone is no failure.
 * </ul>
 */
public interface ForgettingRuntime extends AgentRuntime {
    /** How long {@link #forget} may take. After that its thread is interrupted, and it counts as failed. */
    Duration TIME_LIMIT = Duration.ofMinutes(2);

    /**
     * Deletes what is kept of a conversation that has ended. Called on a thread of its own, beside other conversations'
     * turns, once this one's last run has returned or has had its {@link #ABORT_GRACE}.
     *
     * @param values those of its {@link ConversationState}, as last stored. With none, this is not called.
     * @throws Exception if it could not be done. The values are then kept, and it is tried again each hour.
     */
    Leftovers forget(String conversationId, Map<String, String> values) throws Exception;

    /**
     * What a runtime could not delete by itself.
     *
     * @param databases SQLite files from which another process has deleted the conversation. Deleted text stays in such a
     *     file's free pages and log, so {@code laneway sessions delete} writes each anew.
     * @param warnings whole sentences that tell an operator what is still kept, and where
     */
    record Leftovers(List<Path> databases, List<String> warnings) {
        public static final Leftovers NONE = new Leftovers(List.of(), List.of());

        public Leftovers {
            databases = List.copyOf(databases);
            warnings = List.copyOf(warnings);
        }
    }
}
