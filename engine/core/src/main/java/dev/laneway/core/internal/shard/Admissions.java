package dev.laneway.core.internal.shard;

import static dev.laneway.core.internal.shard.AdmissionSteps.refused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.laneway.core.admission.Admitted;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.api.TurnedAway;
import dev.laneway.core.internal.admission.Prepared;
import dev.laneway.core.internal.admission.Preparer;
import dev.laneway.core.internal.command.Command;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.core.internal.trace.TurnedAwayLog;
import dev.laneway.core.message.Keys;
import dev.laneway.core.message.Limits;
import dev.laneway.core.message.Origin;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.SessionKey;
import dev.laneway.core.store.StoreException;
import dev.laneway.core.time.Threads;
import dev.laneway.sdk.channel.InboundMessage;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/**
 * Checks a submission, has it prepared, and hands it to its session's shard. It answers only after the commit.
 *
 * <p>Without plugin code to run, that happens on the caller's thread. While there are filters, a session's messages stand in
 * a line of their own, so that they keep their order. A plugin's command stands only behind its own duplicates. In a
 * cluster, an answer to a question stands behind the session's earlier answers, since the first is the one that counts.
 */
@Singleton
public final class Admissions {
    private final Peers peers;
    private final AdmissionSteps steps;
    private final Preparer preparer;
    private final TurnedAwayLog turnedAway;
    private final Lines bySession;
    private final Lines ofCommands;
    private final InFlight inFlight;

    @Inject
    Admissions(
            AdmissionSteps steps,
            InFlight inFlight,
            Peers peers,
            Threads threads,
            Preparer preparer,
            TurnedAwayLog turnedAway) {
        this.steps = steps;
        this.inFlight = inFlight;
        this.peers = peers;
        this.turnedAway = turnedAway;
        this.preparer = preparer;
        bySession = new Lines(threads, this::admit);
        ofCommands = new Lines(threads, this::admit);
        peers.serveNode(LineCalls.class, this::stopLineHere);
    }

    /** Blocks only to fetch attachments. The result never fails, and may complete on the commit loop. */
    public CompletableFuture<Admitted> submit(Submission submission) {
        Origin from = submission.origin();
        String id = submission.id();
        return consider(submission).whenComplete((admitted, never) -> {
            if (admitted instanceof Admitted.Duplicate) {
                turnedAway.add(from.route(), from.sender(), id, TurnedAway.Cause.DUPLICATE);
            } else if (admitted instanceof Admitted.Refused refused && refused.retryable()) {
                turnedAway.add(from.route(), from.sender(), id, TurnedAway.Cause.REFUSED);
            }
        });
    }

    private CompletableFuture<Admitted> consider(Submission submission) {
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
        if (preparer.mayWait(command)) {
            String key = command instanceof Command.Answer
                    ? Keys.join("answers", submission.session())
                    : Prepared.seenKey(submission.route(), submission.id());
            return standIn(ofCommands, key, new Lines.Place(submission, command));
        }
        return preparer.hasFilters() && keepsItsPlace(command)
                ? standIn(bySession, submission.session(), new Lines.Place(submission, command))
                : orRefusal(submission, () -> admitAtOnce(submission, command));
    }

    /** Whether this part continues an album, or a long text, whose message has no outcome yet. */
    public boolean continuesAlbum(String session, InboundMessage part) {
        return steps.continuesAlbum(session, part);
    }

    /** Refuses what still waits for a plugin. The timers stop with the engine, so nothing else would end that wait. */
    public void interruptLines() {
        bySession.interrupt();
        ofCommands.interrupt();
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
            return refused(AdmissionSteps.BUSY, true);
        }
        lines.add(key, place);
        return place.answer.whenComplete((admitted, never) -> leave.run());
    }

    /**
     * A message that still waits for a filter, on any node, would otherwise start the very work that its sender has just
     * stopped. The stop may go to its shard once the result is complete.
     */
    private CompletableFuture<?> stopLines(Submission stop) {
        boolean mayWaitElsewhere = peers.isCluster() && preparer.hasFilters();
        if ((bySession.places(stop.session()).isEmpty() && !mayWaitElsewhere)
                || steps.duplicate(stop, Command.Bare.STOP).isPresent()) {
            return AdmissionSteps.NOTHING;
        }
        // What has left this node's line is ahead of the stop already.
        var unused = stopLineHere(stop.session(), stop.requester());
        return peers.askOthers(LineCalls.class, node -> node.stop(stop.session(), stop.requester()));
    }

    private CompletableFuture<Void> stopLineHere(String session, Requester requester) {
        return CompletableFuture.allOf(bySession.places(session).stream()
                .filter(place -> place.command instanceof Command.Prompt)
                .filter(place -> requester.admin()
                        || requester.owner().equals(place.submission.requester().owner()))
                .map(Lines.Place::stop)
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Waits for the commit, so that the next in line finds this id among those seen, and runs no plugin for it again. */
    private void admit(Lines.Place place) {
        try {
            place.answer.complete(
                    orRefusal(place.submission, () -> admitAfterPlugins(place)).join());
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(Admissions.class).error("A message could not be admitted", e);
            place.answer.complete(
                    new Admitted.Refused("The message was not stored. Laneway's log has the cause.", true));
        }
    }

    private CompletableFuture<Admitted> admitAfterPlugins(Lines.Place place) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Submission submission = place.submission;
        Optional<Admitted> duplicate = steps.duplicate(submission, place.command);
        if (duplicate.isPresent()) {
            return CompletableFuture.completedFuture(duplicate.get());
        }
        int shard = steps.shardOf(submission);
        if (!place.isStopped()) {
            Prepared prepared = steps.prepare(shard, submission, place.command);
            Optional<CompletableFuture<Admitted>> answer = place.unlessStopped(() -> steps.handOver(shard, prepared));
            if (answer.isPresent()) {
                return answer.get();
            }
            steps.discardFiles(prepared);
        }
        return steps.handOver(shard, Prepared.refused(submission, Reason.STOPPED));
    }

    private CompletableFuture<Admitted> admitAtOnce(Submission submission, Command command)
            throws IOException, InterruptedException {
        CompletableFuture<?> ready = command == Command.Bare.STOP ? stopLines(submission) : AdmissionSteps.NOTHING;
        Optional<Admitted> duplicate =
                bringsFiles(submission) ? steps.duplicate(submission, command) : Optional.empty();
        if (duplicate.isPresent()) {
            return CompletableFuture.completedFuture(duplicate.get());
        }
        int shard = steps.shardOf(submission);
        return steps.handOver(shard, steps.prepare(shard, submission, command), ready);
    }

    private static CompletableFuture<Admitted> orRefusal(Submission from, Attempt attempt) {
        try {
            return attempt.make();
        } catch (IOException e) {
            return refused("An attachment could not be fetched: " + e.getMessage(), true);
        } catch (StoreException e) {
            return refused("The message was not stored. " + causeOf(e, from.isLimited(), from.origin()), true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return refused("Laneway is stopping. Try again once it is back.", true);
        }
    }

    /** A channel shows a refusal to its operator alone. Any other caller passes it on to the sender. */
    static String causeOf(Throwable failure, boolean isLimited, Origin origin) {
        return isLimited && !origin.viaOutbox() ? "Try again later." : String.valueOf(failure.getMessage());
    }

    private static boolean bringsFiles(Submission submission) {
        return !submission.attachments().isEmpty()
                || submission
                        .inbound()
                        .flatMap(InboundMessage::quote)
                        .filter(quote -> !quote.attachments().isEmpty())
                        .isPresent();
    }

    /** What a node is asked about the messages that wait there for a filter. */
    interface LineCalls {
        /** Completes once each that the requester may stop is either stopped or stored. */
        CompletableFuture<Void> stop(String session, Requester requester);
    }

    private interface Attempt {
        CompletableFuture<Admitted> make() throws IOException, InterruptedException;
    }
}
