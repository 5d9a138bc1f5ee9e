package dev.laneway.core.internal.admission;

import dev.laneway.core.api.Trace;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.session.Replies;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.Utterance;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Edits and deletes messages that no agent has been offered yet. Each method returns whether it stored anything. Confined
 * to the commit loop.
 */
public final class MessageEdits {
    private final Sessions sessions;
    private final Replies replies;

    MessageEdits(Sessions sessions, Replies replies) {
        this.sessions = sessions;
        this.replies = replies;
    }

    /** Replaces the words of the platform's message with this id, within the stored one. */
    public boolean edit(Transaction transaction, Message stored, String id, boolean isLimited, String words) {
        Message message = waiting(transaction, stored, id).orElse(null);
        if (message == null) {
            return false;
        }
        Content before = message.content();
        Content after = before.edited(id, words);
        // Platforms also report an edit when they add a link's preview.
        if (after.body().equals(before.body())) {
            return false;
        }
        if (after.text().isBlank() && after.files().isEmpty()) {
            return refuse(transaction, message, Reason.Code.INVALID.because("it is empty"));
        }
        if (after.textBytes() > before.textBytes()) {
            if (!after.isWithinLimits()) {
                return refuse(transaction, message, Preparer.TOO_LONG);
            }
            Optional<String> full = sessions.refusal(
                    transaction, message.session(), isLimited ? message.origin().owner() : null, Content.of(words));
            if (full.isPresent()) {
                return refuse(transaction, message, Reason.Code.QUEUE_FULL.because(full.get()));
            }
        }
        sessions.apply(transaction, message.session(), new SessionEvent.Edited(message.number(), after));
        return true;
    }

    /** Tells the sender that an edit does not count. */
    public boolean refuse(Transaction transaction, Message message, Reason reason) {
        replies.add(
                transaction,
                Utterance.notice(
                        message,
                        "Sorry, that edit was not taken: " + Prepared.sentence(reason)
                                + " The message stays as it was."));
        return true;
    }

    /** Of an album, only the part with this id goes. */
    public boolean delete(Transaction transaction, Message stored, String id) {
        Optional<Message> message = waiting(transaction, stored, id);
        message.ifPresent(it -> sessions.apply(
                transaction,
                it.session(),
                it.content()
                        .without(id)
                        .<SessionEvent>map(rest -> new SessionEvent.Edited(it.number(), rest))
                        .orElseGet(() -> new SessionEvent.Cancel(new Requester(Trace.PLATFORM, true), it.number()))));
        return message.isPresent();
    }

    /** The store cannot tell, since it has a steer as waiting until its run confirms it. */
    private Optional<Message> waiting(Transaction transaction, Message stored, String id) {
        SessionState state = sessions.state(transaction, stored.session());
        return Stream.concat(state.waiting().stream(), state.folded().stream())
                .filter(entry -> entry.number() == stored.number() && entry.state() == MessageState.WAITING)
                .map(Entry::message)
                .filter(message -> message.content().holds(id))
                .findAny();
    }
}
