package dev.laneway.core.internal.shard;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.admission.Preparer;
import dev.laneway.core.internal.admission.SeenIds;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Reason;
import dev.laneway.core.store.Store;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The steps that take one submission to its shard. Any thread may take them. */
final class AdmissionSteps {
    static final String BUSY = "Laneway is busy: too many messages are waiting to be stored. Try again in a moment.";

    static final CompletableFuture<?> NOTHING = CompletableFuture.completedFuture(null);

    private final Shards shards;
    private final HeldShards held;
    private final ShardRouter router;
    private final @Nullable Forwarder forwarder;
    private final Store store;
    private final Threads threads;
    private final Preparer preparer;
    private final InFlight inFlight;
    private final TurnedAwayLog turnedAway;

    @Inject
    AdmissionSteps(
            Shards shards,
            HeldShards held,
            ShardRouter router,
            ShardServices services,
            Preparer preparer,
            InFlight inFlight,
            TurnedAwayLog turnedAway) {
        this.shards = shards;
        this.held = held;
        this.router = router;
        forwarder = services.peers().isCluster() ? new Forwarder(router, services.sessions().time) : null;
        store = services.sessions().store;
        threads = services.threads();
        this.preparer = preparer;
        this.inFlight = inFlight;
        this.turnedAway = turnedAway;
    }

    /** For a task's session, this reads the store. */
    int shardOf(Submission submission) {
        return held.indexOf(submission.session());
    }

    /** Never blocks. */
    CompletableFuture<Admitted> handOver(int shard, Prepared prepared) {
        return handOver(shard, prepared, NOTHING);
    }

    /** @param ready what it must wait for in a cluster */
    CompletableFuture<Admitted> handOver(int shard, Prepared prepared, CompletableFuture<?> ready) {
        // A channel's sender can learn of a refusal only from a stored notice; any other caller is told directly.
        if (prepared.problem() != null && !prepared.origin().viaOutbox()) {
            turnedAway.add(
                    prepared.origin().route(),
                    prepared.origin().sender(),
                    prepared.id(),
                    prepared.problem().code() == Reason.Code.FILTERED
                            ? TurnedAway.Cause.FILTERED
                            : TurnedAway.Cause.INVALID);
            return refused("The message was not taken: " + Prepared.sentence(prepared.problem()), false);
        }
        Runnable leave = inFlight.enter(prepared).orElse(null);
        if (leave == null) {
            discardFiles(prepared);
            return refused(BUSY, true);
        }
        CompletableFuture<Admitted> answer =
                forwarder == null ? held.get(shard).admit(prepared) : forwarder.admit(shard, prepared, ready);
        return answer.handle((admitted, failure) -> {
            leave.run();
            boolean isInDoubt = failure instanceof StoreException known && known.kind() == StoreException.Kind.UNKNOWN;
            if (!isInDoubt && !prepared.content().files().isEmpty()) {
                threads.startVirtual("Discarding files", () -> discardFiles(prepared));
            }
            if (failure == null) {
                return admitted;
            }
            String outcome = isInDoubt ? "The message may not have been stored. " : "The message was not stored. ";
            return new Admitted.Refused(
                    outcome + Admissions.causeOf(failure, prepared.isLimited(), prepared.origin()), true);
        });
    }

    /** Whether this part continues an album, or a long text, whose message has no outcome yet. */
    boolean continuesAlbum(String session, InboundMessage part) {
        return part.album().isPresent()
                && shards.session(session).stream()
                        .flatMap(view -> view.open().stream())
                        .anyMatch(status -> part.sender()
                                        .equals(status.message().sender())
                                && part.album()
                                        .get()
                                        .equals(status.message().content().album()));
    }

    /** The commit loop would find it too, but only after its files were fetched and its plugins called. */
    Optional<Admitted> duplicate(Submission submission, Command command) {
        OptionalLong seen = store.seen(Prepared.seenKey(submission.route(), submission.id()));
        return seen.isEmpty()
                ? Optional.empty()
                : Optional.of(SeenIds.duplicateOf(seen.getAsLong(), command, submission.text(), store));
    }

    /** May block. An album stays open meanwhile. */
    Prepared prepare(int shard, Submission submission, Command command) throws IOException, InterruptedException {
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

    /** If this is lost, an album is cut in two or waits a minute, and no more. */
    private void expectPart(int shard, String session, SessionEvent.AlbumExpected part) {
        var unused = router.send(shard, ShardCalls.class, calls -> calls.expectPart(session, part));
    }

    /** The store keeps those that a commit has added. If it fails, it removes the rest when it is next opened. */
    void discardFiles(Prepared prepared) {
        try {
            prepared.content().files().forEach(file -> store.discardFile(file.id()));
        } catch (StoreException e) {
            LoggerFactory.getLogger(Admissions.class).debug("A file was not discarded: {}", e.getMessage());
        }
    }

    static CompletableFuture<Admitted> refused(String reason, boolean retryable) {
        return CompletableFuture.completedFuture(new Admitted.Refused(reason, retryable));
    }
}
