package dev.laneway.core.internal.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.admission.Preparer;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/**
 * Checks a submission, has it prepared, and hands it to its session's shard. It answers only after the commit.
 *
 * <p>Without plugin code to run, that happens on the caller's thread. While there are filters, a session's messages stand in
 * a line of their own, so that they keep their order. A plugin's command stands only behind its own duplicates.
 */
@Singleton
public final class Admissions {
    private static final String BUSY =
            "Laneway is busy: too many messages are waiting to be stored. Try again in a moment.";

    private final Shards shards;
    private final Store store;
    private final Threads threads;
    private final Preparer preparer;
    private final Lines bySession;
    private final Lines byId;
    private final InFlight inFlight = new InFlight();

    @Inject
    Admissions(Shards shards, Store store, Threads threads, Preparer preparer) {
        this.shards = shards;
        this.store = store;
        this.threads = threads;
        this.preparer = preparer;
        bySession = new Lines(threads, this::admit);
        byId = new Lines(threads, this::admit);
    }

    /** Blocks only to fetch attachments. The result never fails, and may complete on the commit loop. */
    public CompletableFuture<Admitted> submit(Submission submission) {

        try {
            var unused = new SessionKey(submission.session());
        } catch (IllegalArgumentException e) {
            return refused(String.valueOf(e.getMessage()), false);
        }
        // A store would give half of a surrogate pair back changed, as the id of another message.
        if (submission.id().length() > Limits.KEY_LENGTH || !UTF_8.newEncoder().canEncode(submission.id())) {
            return refused(
                    "An id has at most " + Limits.KEY_LENGTH
                            + " characters, and must not hold half of a surrogate pair.",
                    false);
        }
        Command command = preparer.commandOf(submission);
        if (command instanceof Command.OfPlugin) {
            return standIn(
                    byId, Prepared.seenKey(submission.route(), submission.id()), new Lines.Place(submission, command));
        }
        return preparer.hasFilters() && keepsItsPlace(command)
                ? standIn(bySession, submission.session(), new Lines.Place(submission, command))
                : orRefusal(() -> admitAtOnce(submission, command));
    }

    /** Whether this part continues an album, or a long text, whose message has no outcome yet. */
    public boolean continuesAlbum(String session, InboundMessage part) {
        return part.album().isPresent()
                && shards.session(session).stream()
                        .flatMap(view -> view.open().stream())
                        .anyMatch(status -> part.sender()
                                        .equals(status.message().sender())
                                && part.album()
                                        .get()
                                        .equals(status.message().content().album()));
    }

    /** The commands that change how the messages around them are run. The others need not wait for a filter. */
    private static boolean keepsItsPlace(Command command) {
        return command instanceof Command.Prompt
                || command instanceof Command.Configure
                || command == Command.Bare.RESET_SETTINGS
                || command == Command.Bare.NEW;
    }

    private CompletableFuture<Admitted> standIn(Lines lines, String key, Lines.Place place) {
        Runnable leave = inFlight.enter(place.submission).orElse(null);
        if (leave == null) {
            return refused(BUSY, true);
        }
        lines.add(key, place);
        return place.answer.whenComplete((admitted, never) -> leave.run());
    }

    /** A message that still waits for a filter would otherwise start the very work that its sender has just stopped. */
    private void stopLine(Submission stop) {
        List<Lines.Place> line = bySession.places(stop.session());
        if (!line.isEmpty() && duplicate(stop, Command.Bare.STOP).isEmpty()) {
            line.stream()
                    .filter(place -> place.command instanceof Command.Prompt)
                    .filter(place -> stop.requester().admin()
                            || stop.requester()
                                    .owner()
                                    .equals(place.submission.requester().owner()))
                    .forEach(Lines.Place::stop);
        }
    }

    /** Waits for the commit, so that the next in line finds this id among those seen, and runs no plugin for it again. */
    private void admit(Lines.Place place) {
        try {
            place.answer.complete(orRefusal(() -> admitAfterPlugins(place)).join());
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(Admissions.class).error("A message could not be admitted", e);
            place.answer.complete(
                    new Admitted.Refused("The message was not stored. Laneway's log has the cause.", true));
        }
    }

    private CompletableFuture<Admitted> admitAfterPlugins(Lines.Place place) throws IOException, InterruptedException {
        Submission submission = place.submission;
        Optional<Admitted> duplicate = duplicate(submission, place.command);
        if (duplicate.isPresent()) {
            return CompletableFuture.completedFuture(duplicate.get());
        }
        Shard shard = shards.of(submission.session());
        if (!place.isStopped()) {
            Prepared prepared = prepare(shard, submission, place.command);
            Optional<CompletableFuture<Admitted>> answer = place.unlessStopped(() -> handOver(shard, prepared));
            if (answer.isPresent()) {
                return answer.get();
            }
            discardFiles(prepared);
        }
        return handOver(shard, Prepared.refused(submission, Reason.STOPPED));
    }

    private CompletableFuture<Admitted> admitAtOnce(Submission submission, Command command)
            throws IOException, InterruptedException {
        if (command == Command.Bare.STOP) {
            stopLine(submission);
        }
        Optional<Admitted> duplicate = bringsFiles(submission) ? duplicate(submission, command) : Optional.empty();
        if (duplicate.isPresent()) {
            return CompletableFuture.completedFuture(duplicate.get());
        }
        Shard shard = shards.of(submission.session());
        return handOver(shard, prepare(shard, submission, command));
    }

    private static CompletableFuture<Admitted> orRefusal(Attempt attempt) {
        try {
            return attempt.make();
        } catch (IOException e) {
            return refused("An attachment could not be fetched: " + e.getMessage(), true);
        } catch (StoreException e) {
            return refused("The message was not stored. " + e.getMessage(), true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return refused("The message was not stored, because its thread was interrupted.", true);
        }
    }

    private CompletableFuture<Admitted> handOver(Shard shard, Prepared prepared) {
        // A channel's sender can learn of a refusal only from a stored notice; any other caller is told directly.
        if (prepared.problem() != null && !prepared.origin().viaOutbox()) {
            return refused("The message was not taken: " + Prepared.sentence(prepared.problem()), false);
        }
        Runnable leave = inFlight.enter(prepared).orElse(null);
        if (leave == null) {
            discardFiles(prepared);
            return refused(BUSY, true);
        }
        CompletableFuture<Admitted> answer = new CompletableFuture<>();
        AtomicBoolean mayBeStored = new AtomicBoolean();
        var unused = shard.loop
                .call(new Subject(prepared.session(), prepared.seenKey()), (memory, transaction) -> {
                    memory.intake.consider(transaction, prepared, answer);
                    return true;
                })
                .exceptionally(failure -> {
                    mayBeStored.set(
                            failure instanceof StoreException known && known.kind() == StoreException.Kind.UNKNOWN);
                    String outcome = mayBeStored.get()
                            ? "The message may not have been stored. "
                            : "The message was not stored. ";
                    return answer.complete(new Admitted.Refused(outcome + failure.getMessage(), true));
                });
        return answer.whenComplete((admitted, never) -> {
            leave.run();
            if (!mayBeStored.get() && !prepared.content().files().isEmpty()) {
                threads.startVirtual("Discarding files", () -> discardFiles(prepared));
            }
        });
    }

    private static boolean bringsFiles(Submission submission) {
        return !submission.attachments().isEmpty()
                || submission
                        .inbound()
                        .flatMap(InboundMessage::quote)
                        .filter(quote -> !quote.attachments().isEmpty())
                        .isPresent();
    }

    /** The commit loop would find it too, but only after its files were fetched and its plugins called. */
    private Optional<Admitted> duplicate(Submission submission, Command command) {
        OptionalLong seen = store.seen(Prepared.seenKey(submission.route(), submission.id()));
        return seen.isEmpty()
                ? Optional.empty()
                : Optional.of(SeenIds.duplicateOf(seen.getAsLong(), command, submission.text(), store));
    }

    private Prepared prepare(Shard shard, Submission submission, Command command)
            throws IOException, InterruptedException {
        Optional<String> album = submission.inbound().flatMap(InboundMessage::album);
        album.ifPresent(id ->
                expectPart(shard, submission.session(), new SessionEvent.AlbumExpected(submission.route(), id, true)));
        try {
            return preparer.prepare(
                    submission,
                    command,
                    submission
                            .inbound()
                            .filter(part -> continuesAlbum(submission.session(), part))
                            .isPresent());
        } finally {
            album.ifPresent(id -> expectPart(
                    shard, submission.session(), new SessionEvent.AlbumExpected(submission.route(), id, false)));
        }
    }

    private static void expectPart(Shard shard, String session, SessionEvent.AlbumExpected part) {
        shard.post(session, (memory, transaction) -> memory.sessions.apply(transaction, session, part));
    }

    /** The store keeps those that a commit has added. If it fails, it removes the rest when it is next opened. */
    private void discardFiles(Prepared prepared) {
        try {
            prepared.content().files().forEach(file -> store.discardFile(file.id()));
        } catch (StoreException e) {
            LoggerFactory.getLogger(Admissions.class).debug("A file was not discarded: {}", e.getMessage());
        }
    }

    private static CompletableFuture<Admitted> refused(String reason, boolean retryable) {
        return CompletableFuture.completedFuture(new Admitted.Refused(reason, retryable));
    }

    private interface Attempt {
        CompletableFuture<Admitted> make() throws IOException, InterruptedException;
    }
}
