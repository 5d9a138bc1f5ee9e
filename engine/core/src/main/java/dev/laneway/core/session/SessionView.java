package dev.laneway.core.session;

import dev.laneway.core.event.Diagnosis;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.RunId;
import dev.laneway.core.store.SessionRecord;
import java.util.List;
import java.util.Optional;

/**
 * A session at one moment.
 *
 * @param run the live run. A turn that waits for a lane is not one, and neither is a run that has been stopped.
 * @param open the messages with no outcome yet: the run's, then the summaries' lines, then the queue
 * @param diagnosis what the stuck-session check last found, while that still holds
 * @param missingRuntime the runtime that its next turn needs, if no plugin provides that
 * @param waitsFor what holds up its next turn; empty if no message waits
 */
public record SessionView(
        SessionRecord record,
        Optional<ActiveRun> run,
        List<MessageStatus> open,
        Optional<Diagnosis> diagnosis,
        Optional<String> missingRuntime,
        Optional<Wait> waitsFor) {

    public String key() {
        return record.key();
    }

    /** The open messages that no run has yet. */
    public List<MessageStatus> waiting() {
        return open.stream()
                .filter(status -> status.state() != MessageState.RUNNING)
                .toList();
    }

    /**
     * A run in progress.
     *
     * @param activity the model or tool call under way; empty if there is none
     * @param text all that it has written
     * @param status the step that it has reported since a call last began or ended; empty if there is none
     * @param takesSteers false if its runtime cannot be steered, so that steers will become follow-ups
     */
    public record ActiveRun(
            RunId id,
            Message lead,
            String runtime,
            String lane,
            long ageMs,
            String activity,
            String text,
            String status,
            boolean takesSteers) {}
}
