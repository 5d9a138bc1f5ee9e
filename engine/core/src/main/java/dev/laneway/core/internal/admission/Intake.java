package dev.laneway.core.internal.admission;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.command.CommandReplies;
import dev.laneway.core.internal.commit.Transaction;
import dev.laneway.core.internal.queue.Overflows;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.queue.SessionState;
import dev.laneway.core.internal.queue.Transition;
import dev.laneway.core.internal.session.SessionServices;
import dev.laneway.core.internal.session.Sessions;
import dev.laneway.core.internal.usage.BudgetKeeper;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.store.Change;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of one submission, and stages that in a transaction. Confined to the commit loop. */
final class Intake {
    private final SessionServices node;
    private final Sessions sessions;
    private final SeenIds seen;
    private final Commands commands;
    private final BudgetKeeper budgets;

    Intake(SessionServices node, Sessions sessions, SeenIds seen, Commands commands, BudgetKeeper budgets) {
        this.node = node;
        this.sessions = sessions;
        this.seen = seen;
        this.commands = commands;
        this.budgets = budgets;
    }

    Decision consider(Transaction transaction, Prepared from) {
        Optional<Admitted> duplicate = seen.duplicate(from);
        if (duplicate.isPresent()) {
            return new Decision.Made(duplicate.get());
        }
        SessionState state = sessions.state(transaction, from.session());
        Optional<Entry> album = openAlbum(state, from);

        if (from.problem() != null) {
            return new Decision.Made(reject(transaction, from, from.problem()));
        }
        if (!(from.command() instanceof Command.Prompt prompt)
                || commands.objection(from, prompt).isPresent()) {
            return new Decision.Made(command(transaction, from));
        }
        Optional<String> full = sessions.refusal(
                transaction, from.session(), from.isLimited() ? from.origin().owner() : null, from.content());
        if (full.isPresent()) {
            return new Decision.Made(new Admitted.Refused(full.get(), true));
        }
        if (album.isPresent()) {
            keep(transaction, from, album.get().message());
            sessions.apply(
                    transaction,
                    from.session(),
                    new SessionEvent.AlbumGrew(album.get().number(), from.content()));
            return new Decision.Made(new Admitted.Stored(
                    new MessageStatus(album.get(), state.waiting().indexOf(album.get()) + 1)));
        }
        QueueOverride inline = commands.canonical(prompt.inline()).over(QueueOverride.of(from.mode()));
        QueueSettings inForce = node.settings.resolve(
                from.session(),
                from.route().channel(),
                from.placement().runtime(),
                inline,
                state.record().override());
        Message message = message(
                from, from.content(), inForce.mode().value(), inForce.debounce().value());
        Optional<Reason> overBudget = from.isLimited() ? budgets.refusal(message) : Optional.empty();
        if (overBudget.isPresent()) {
            return new Decision.Made(reject(transaction, from, overBudget.get()));
        }
        Candidate candidate = new Candidate(from, message, inForce.cap().value());
        return Overflows.of(state, message, candidate.cap())
                .<Decision>map(overflow ->
                        new Decision.NeedsVerdict(candidate, inForce.drop().value(), overflow))
                .orElseGet(() -> new Decision.Made(enqueue(transaction, candidate, null)));
    }

    /** Goes on with a message for which a drop strategy had to be asked. */
    Admitted resume(Transaction transaction, Candidate candidate, @Nullable DropVerdict verdict) {
        return seen.duplicate(candidate.prepared()).orElseGet(() -> enqueue(transaction, candidate, verdict));
    }

    Admitted enqueue(Transaction transaction, Candidate candidate, @Nullable DropVerdict verdict) {
        Prepared from = candidate.prepared();
        Message message = candidate.message();
        keep(transaction, candidate.prepared(), message);
        Transition transition = sessions.apply(
                transaction,
                from.session(),
                new SessionEvent.Arrived(message, from.requester(), candidate.cap(), verdict));
        if (candidate.prepared().command() instanceof Command.Prompt prompt && prompt.capIgnored()) {
            node.replies.add(transaction, Utterance.notice(message, CommandReplies.CAP_IGNORED));
        }
        MessageStatus status = transition.statusOf(message.number());
        if (from.isLimited() && status.state() != MessageState.REJECTED) {
            budgets.count(transaction, message);
        }
        return new Admitted.Stored(status);
    }

    private Admitted command(Transaction transaction, Prepared from) {
        remember(transaction, from);
        String reply = commands.execute(transaction, from, from.command());
        Message message = neverQueued(from);
        MessageProgress answered = new MessageProgress(
                MessageState.ANSWERED, Via.COMMAND, null, Reason.Code.COMMAND.because("it is a command"), 0);
        return handled(transaction, from, new Entry(message, answered), Utterance.commandReply(message, reply));
    }

    private Admitted reject(Transaction transaction, Prepared from, Reason problem) {
        remember(transaction, from);
        Message message = neverQueued(from);
        Entry rejected = new Entry(message, MessageProgress.QUEUED.ended(MessageState.REJECTED, problem));
        return handled(
                transaction,
                from,
                rejected,
                Utterance.notice(message, "Sorry, that message was not taken: " + Prepared.sentence(problem)));
    }

    private Admitted handled(Transaction transaction, Prepared from, Entry entry, Utterance reply) {
        seen.mark(transaction, from, entry.number());
        sessions.apply(transaction, from.session(), new SessionEvent.Handled(entry, reply));
        return new Admitted.Stored(new MessageStatus(entry, 0));
    }

    /** Stores what goes with a prompt besides its message. */
    private void keep(Transaction transaction, Prepared from, Message message) {
        remember(transaction, from);
        seen.mark(transaction, from, message.number());
        from.content().files().forEach(file -> transaction.write(new Change.AddFile(file.id())));
        if (from.unsupported() != null) {
            node.replies.add(
                    transaction,
                    Utterance.notice(
                            message,
                            "Sorry, " + Prepared.cannotRead(from.unsupported())
                                    + ". It has the rest of your message."));
        }
    }

    private void remember(Transaction transaction, Prepared from) {
        if (from.origin().viaOutbox() && sessions.isNew(transaction, from.session())) {
            node.routes.remember(transaction, from.session(), from.origin());
        }
    }

    /** The waiting message that this part of an album joins, if one has room for it. */
    private static Optional<Entry> openAlbum(SessionState state, Prepared from) {
        String album = from.content().album();
        if (album == null) {
            return Optional.empty();
        }
        return state.waiting().stream()
                .filter(entry -> entry.state() == MessageState.WAITING
                        && album.equals(entry.message().content().album())
                        && entry.message().origin().equals(from.origin())
                        && entry.message().content().plus(from.content()).isWithinLimits())
                .findFirst();
    }

    /** Its files are not kept. */
    private Message neverQueued(Prepared from) {
        Content text =
                new Content(from.content().body(), List.of(), from.content().details());
        return message(from, text, Mode.FOLLOWUP, Duration.ZERO);
    }

    private Message message(Prepared from, Content content, Mode mode, Duration debounce) {
        Handling handling = new Handling(
                mode,
                debounce.toMillis(),
                from.placement().lanes(),
                node.runtimes.toStore(from.session(), from.placement().runtime()));
        return new Message(
                node.numbers.next(),
                from.id(),
                from.session(),
                from.origin(),
                content,
                handling,
                node.time.wallClock());
    }

    /** A prompt with its settings resolved. */
    record Candidate(Prepared prepared, Message message, int cap) {}

    sealed interface Decision {
        record Made(Admitted answer) implements Decision {}

        record NeedsVerdict(Candidate candidate, String strategy, Overflow overflow) implements Decision {}
    }
}
