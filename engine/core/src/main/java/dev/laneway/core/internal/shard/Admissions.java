package dev.laneway.core.internal.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.internal.commit.Subject;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.LoggerFactory;

/** Checks a submission, stores its files, and hands it to its session's shard. It answers only after the commit. */
@Singleton
public final class Admissions {
    private static final Admitted STOPPING =
            new Admitted.Refused("Laneway is stopping. Try again once it is back.", true);

    private final Shards shards;
    private final Store store;
    private final Threads threads;
    private final InFlight inFlight = new InFlight();
    private volatile boolean open = true;

    @Inject
    Admissions(Shards shards, Store store, Threads threads) {
        this.shards = shards;
        this.store = store;
        this.threads = threads;
    }

    /** Blocks only to fetch attachments. The result never fails, and completes on the commit loop. */
    public CompletableFuture<Admitted> submit(Submission submission) {
        if (!open) {
            return CompletableFuture.completedFuture(STOPPING);
        }
        SessionKey session;
        try {
            session = new SessionKey(submission.session());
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
        try {
            Optional<Admitted> duplicate = duplicateWithFiles(submission);
            if (duplicate.isPresent()) {
                return CompletableFuture.completedFuture(duplicate.get());
            }
            Shard shard = shards.of(session.value());
            return handOver(shard, prepare(shard, submission));
        } catch (IOException e) {
            return refused("An attachment could not be fetched: " + e.getMessage(), true);
        } catch (StoreException e) {
            return refused("The message was not stored. " + e.getMessage(), true);
        }
    }

    /** Refuses all later submissions. */
    public void close() {
        open = false;
    }

    private CompletableFuture<Admitted> handOver(Shard shard, Prepared prepared) {
        // A channel's sender can learn of a refusal only from a stored notice; any other caller is told directly.
        if (prepared.problem() != null && !prepared.origin().viaOutbox()) {
            return refused("The message was not taken: " + prepared.problem() + ".", false);
        }
        Runnable leave = inFlight.enter(prepared).orElse(null);
        if (leave == null) {
            discardFiles(prepared);
            return refused("Laneway is busy: too many messages are waiting to be stored. Try again in a moment.", true);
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

    /** Saves fetching a duplicate's files. */
    private Optional<Admitted> duplicateWithFiles(Submission submission) {
        OptionalLong seen = submission.attachments().isEmpty()
                ? OptionalLong.empty()
                : store.seen(Prepared.seenKey(submission.route(), submission.id()));
        return seen.isEmpty()
                ? Optional.empty()
                : Optional.of(SeenIds.duplicateOf(
                        seen.getAsLong(), CommandParser.parse(submission.text(), true), submission.text(), store));
    }

    private Prepared prepare(Shard shard, Submission submission) throws IOException {
        Optional<String> album = submission.inbound().flatMap(InboundMessage::album);
        album.ifPresent(id ->
                expectPart(shard, submission.session(), new SessionEvent.AlbumExpected(submission.route(), id, true)));
        try {
            return Prepared.of(submission, store);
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
}
