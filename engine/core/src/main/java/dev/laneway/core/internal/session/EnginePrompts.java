package dev.laneway.core.internal.session;

import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Placement;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Requester;
import dev.laneway.core.precedence.QueueSettings;

/** Queues prompts of the engine's own: a timer's, a subagent's task, or its result. On the commit loop. */
public final class EnginePrompts {
    private final Sessions sessions;

    public EnginePrompts(Sessions sessions) {
        this.sessions = sessions;
    }

    /**
     * The prompt takes the session's mode, except that it never interrupts; and at a full queue the oldest message is
     * summarized, since nobody could be told to send it again.
     */
    public void add(Transaction transaction, String session, Origin origin, String text, Placement placement) {
        SessionServices node = sessions.node;
        QueueOverride stored = sessions.state(transaction, session).record().override();
        String runtime = node.runtimes.toStore(session, placement.runtime());
        QueueSettings inForce = node.settings.resolve(origin.route().channel(), runtime, QueueOverride.NONE, stored);
        Mode mode = inForce.mode().value() == Mode.INTERRUPT || origin.isHeartbeat()
                ? Mode.FOLLOWUP
                : inForce.mode().value();
        Handling handling = new Handling(mode, inForce.debounce().value().toMillis(), placement.lanes(), runtime);
        long number = node.numbers.next();
        Message message = new Message(
                number, "laneway-" + number, session, origin, Content.of(text), handling, node.time.wallClock());
        sessions.apply(
                transaction,
                session,
                new SessionEvent.Arrived(
                        message, Requester.NOBODY, inForce.cap().value(), null));
    }
}
