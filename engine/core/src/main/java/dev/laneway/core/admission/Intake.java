package dev.laneway.core.admission;

import dev.laneway.core.command.Command;
import dev.laneway.core.command.CommandReplies;
import dev.laneway.core.commit.Numbers;
import dev.laneway.core.commit.Transaction;
import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Handling;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.QueueOverride;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.Standing;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.message.Via;
import dev.laneway.core.precedence.QueueSettings;
import dev.laneway.core.queue.Overflows;
import dev.laneway.core.queue.SessionEvent;
import dev.laneway.core.queue.SessionState;
import dev.laneway.core.queue.Transition;
import dev.laneway.core.session.Backlog;
import dev.laneway.core.session.Replies;
import dev.laneway.core.session.Sessions;
import dev.laneway.core.store.Change;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of one submission, and stages that in a transaction. Confined to the commit loop. */
@Singleton
public final class Intake {
    private final Sessions sessions;
    private final SeenIds seen;
    private final Commands commands;
    private final Settings settings;
    private final Backlog backlog;
    private final Replies replies;
    private final KnownRoutes routes;
    private final Numbers numbers;
    private final Store store;
    private final Timekeeper time;

    @Inject
    Intake(
            Sessions sessions,
            SeenIds seen,
            Commands commands,
            Settings settings,
            Backlog backlog,
            Replies replies,
            KnownRoutes routes,
            Numbers numbers,
            Store store,
            Timekeeper time) {
        this.sessions = sessions;
        this.seen = seen;
        this.commands = commands;
        this.settings = settings;
        this.backlog = backlog;
        this.replies = replies;
        this.routes = routes;
        this.numbers = numbers;
        this.store = store;
        this.time = time;
    }

    /**
     * Queues a prompt of the engine's own. It takes the session's mode, except that it never interrupts; and at a full
     * queue the oldest message is summarized, since nobody could be told to send it again.
     */
    public Message prompt(Transaction transaction, String session, Origin origin, String text, Placement placement) {
        QueueOverride stored = sessions.state(transaction, session).record().override();
        QueueSettings inForce =
                settings.resolve(origin.route().channel(), placement.runtime(), QueueOverride.NONE, stored);
        Mode mode = inForce.mode().value() == Mode.INTERRUPT || origin.isHeartbeat()
                ? Mode.FOLLOWUP
                : inForce.mode().value();
        Handling handling =
                new Handling(mode, inForce.debounce().value().toMillis(), placement.lanes(), placement.runtime());
        long number = numbers.next();
        Message message =
                new Message(number, "laneway-" + number, session, origin, Content.of(text), handling, time.wallClock());
        sessions.apply(
                transaction,
                session,
                new SessionEvent.Arrived(
                        message, Requester.NOBODY, inForce.cap().value(), null));
        return message;
    }

    void expectPart(Transaction transaction, Submission part, String album, boolean fetching) {
        sessions.apply(transaction, part.session, new SessionEvent.AlbumExpected(part.route(), album, fetching));
    }

    Decision consider(Transaction transaction, Prepared prepared) {
        Submission from = prepared.submission();
        Optional<Admitted> duplicate = seen.duplicate(from);
        if (duplicate.isPresent()) {
            return new Decision.Made(duplicate.get());
        }
        SessionState state = sessions.state(transaction, from.session);
        Optional<Entry> album = openAlbum(state, prepared);

        if (prepared.problem() != null) {
            return new Decision.Made(reject(transaction, prepared, prepared.problem()));
        }
        if (!(prepared.command() instanceof Command.Prompt prompt)
                || commands.objection(from, prompt).isPresent()) {
            return new Decision.Made(command(transaction, prepared));
        }
        Optional<String> full = backlog.refusal(prepared.content());
        if (full.isPresent()) {
            return new Decision.Made(new Admitted.Refused(full.get(), true));
        }
        if (album.isPresent()) {
            keep(transaction, prepared, album.get().message());
            sessions.apply(
                    transaction,
                    from.session,
                    new SessionEvent.AlbumGrew(album.get().number(), prepared.content()));
            return new Decision.Made(new Admitted.Stored(
                    new MessageStatus(album.get(), state.waiting().indexOf(album.get()) + 1)));
        }
        QueueOverride inline = commands.canonical(prompt.inline()).over(QueueOverride.of(from.mode));
        QueueSettings inForce = settings.resolve(
                from.route().channel(), from.runtime, inline, state.record().override());
        Message message = message(
                from,
                prepared.content(),
                inForce.mode().value(),
                inForce.debounce().value());
        Candidate candidate = new Candidate(prepared, message, inForce.cap().value());
        return Overflows.of(state, message, candidate.cap())
                .<Decision>map(overflow ->
                        new Decision.NeedsVerdict(candidate, inForce.drop().value(), overflow))
                .orElseGet(() -> new Decision.Made(enqueue(transaction, candidate, null)));
    }

    /** Goes on with a message for which a drop strategy had to be asked. */
    Admitted resume(Transaction transaction, Candidate candidate, @Nullable DropVerdict verdict) {
        return seen.duplicate(candidate.prepared().submission())
                .orElseGet(() -> enqueue(transaction, candidate, verdict));
    }

    Admitted enqueue(Transaction transaction, Candidate candidate, @Nullable DropVerdict verdict) {
        Submission from = candidate.prepared().submission();
        Message message = candidate.message();
        keep(transaction, candidate.prepared(), message);
        Transition transition = sessions.apply(
                transaction, from.session, new SessionEvent.Arrived(message, from.requester, candidate.cap(), verdict));
        if (candidate.prepared().command() instanceof Command.Prompt prompt && prompt.capIgnored()) {
            replies.add(transaction, Utterance.notice(message, CommandReplies.CAP_IGNORED));
        }
        return new Admitted.Stored(transition.statusOf(message.number()));
    }

    private Admitted command(Transaction transaction, Prepared prepared) {
        Submission from = prepared.submission();
        remember(transaction, from);
        String reply = commands.execute(transaction, from, prepared.command());
        Message message = message(from, Content.of(from.text), Mode.FOLLOWUP, Duration.ZERO);
        Standing answered = new Standing(MessageState.ANSWERED, Via.COMMAND, null, Reason.Code.COMMAND.because("it is a command"), 0);
        return handled(transaction, from, new Entry(message, answered), Utterance.commandReply(message, reply));
    }

    private Admitted reject(Transaction transaction, Prepared prepared, String problem) {
        remember(transaction, prepared.submission());
        Message message = message(prepared.submission(), prepared.content(), Mode.FOLLOWUP, Duration.ZERO);
        Entry rejected = new Entry(message, Standing.QUEUED.ended(MessageState.REJECTED, Reason.Code.INVALID.because(problem)));
        return handled(
                transaction,
                prepared.submission(),
                rejected,
                Utterance.notice(message, "Sorry, that message was not taken: " + problem + "."));
    }

    private Admitted handled(Transaction transaction, Submission from, Entry entry, Utterance reply) {
        seen.mark(transaction, from, entry.number());
        sessions.apply(transaction, from.session, new SessionEvent.Handled(entry, reply));
        return new Admitted.Stored(new MessageStatus(entry, 0));
    }

    /** Stores what goes with a prompt besides its message. */
    private void keep(Transaction transaction, Prepared prepared, Message message) {
        Submission from = prepared.submission();
        remember(transaction, from);
        seen.mark(transaction, from, message.number());
        for (int i = 0; i < prepared.files().size(); i++) {
            String id = prepared.content().files().get(i).id();
            try {
                store.writeFile(id, new ByteArrayInputStream(prepared.files().get(i)), Long.MAX_VALUE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            transaction.write(new Change.AddFile(id));
        }
        if (from.unsupported != null) {
            replies.add(
                    transaction,
                    Utterance.notice(
                            message,
                            "Sorry, " + Prepared.cannotRead(from.unsupported) + ". It has the rest of your message."));
        }
    }

    private void remember(Transaction transaction, Submission from) {
        if (from.origin.viaOutbox() && sessions.isNew(transaction, from.session)) {
            routes.remember(transaction, from);
        }
    }

    /** The waiting message that this part of an album joins, if one has room for it. */
    private static Optional<Entry> openAlbum(SessionState state, Prepared prepared) {
        String album = prepared.submission().album;
        if (album == null) {
            return Optional.empty();
        }
        return state.waiting().stream()
                .filter(entry -> entry.state() == MessageState.WAITING
                        && album.equals(entry.message().content().album())
                        && entry.message().origin().equals(prepared.submission().origin)
                        && entry.message().content().plus(prepared.content()).isWithinLimits())
                .findFirst();
    }

    private Message message(Submission from, Content content, Mode mode, Duration debounce) {
        Handling handling = new Handling(mode, debounce.toMillis(), List.of(from.lane), from.runtime);
        return new Message(numbers.next(), from.id, from.session, from.origin, content, handling, time.wallClock());
    }

    /** Where a prompt of the engine's own runs; see {@link Handling}. */
    public record Placement(List<String> lanes, @Nullable String runtime) {}

    /** A prompt with its settings resolved. */
    record Candidate(Prepared prepared, Message message, int cap) {}

    sealed interface Decision {
        record Made(Admitted answer) implements Decision {}

        record NeedsVerdict(Candidate candidate, String strategy, Overflow overflow) implements Decision {}
    }
}
