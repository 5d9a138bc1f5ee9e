package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Content;
import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.ReplyPart;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Utterance;
import dev.laneway.core.store.SessionRecord;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.runtime.RunResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that happens to a session. */
public sealed interface SessionEvent {
    /**
     * A message passed admission.
     *
     * @param verdict what to do if the queue is full. It was reached on a snapshot, so it may be out of date.
     */
    record Arrived(
            Message message,
            Requester sender,
            int cap,
            @Nullable DropVerdict verdict) implements SessionEvent {}

    /** One more part of an album that still waits. */
    record AlbumGrew(long number, Content part) implements SessionEvent {}

    /** The sender changed a message. It counts only while no agent has been offered that message. */
    record Edited(long number, Content content) implements SessionEvent {}

    /** A part of an album is being fetched, or no longer is. Its quiet second must not run out meanwhile. */
    record AlbumExpected(Route route, String album, boolean fetching) implements SessionEvent {}

    /** A message that ends at admission: a command, or input that is refused. */
    record Handled(Entry entry, Utterance reply) implements SessionEvent {}

    /** {@code /queue} or {@code /new} changed what is stored about the session. */
    record Reconfigured(SessionRecord record) implements SessionEvent {}

    record LanesGranted(long timeoutMs) implements SessionEvent {}

    /** The lanes could never be granted, or have been waited for too long, so the turn fails. */
    record LanesRefused(Reason reason) implements SessionEvent {}

    /** Time has passed. A tick is harmless whenever it comes. */
    record Tick() implements SessionEvent {}

    /** Cancels one message, and with it the run that it started. */
    record Cancel(Requester requester, long number) implements SessionEvent {}

    /** Cancels whatever the requester may. */
    record Stop(Requester requester, Reason reason) implements SessionEvent {}

    /** The process is stopping: the live run is left for the next start. */
    record Suspend() implements SessionEvent {}

    /** An event that concerns one run. It is discarded unless that run still holds the session. */
    sealed interface OfRun extends SessionEvent {
        RunId run();
    }

    record SteersWanted(RunId run, boolean afterQuiet) implements OfRun {}

    /** With {@code afterAnswer}, the agent had finished and sent its answer to what it had until then. */
    record SteersConfirmed(RunId run, boolean afterAnswer) implements OfRun {}

    record SteersDeclined(RunId run, Reason reason) implements OfRun {}

    /** The run finished one message of its answer. */
    record Said(RunId run, int part, List<ReplyPart> parts) implements OfRun {
        public Said(RunId run, int part, String text) {
            this(run, part, List.of(new ReplyPart.Text(text)));
        }
    }

    /** The run has something to say that is no message of its answer, perhaps in the session of the run that it works for. */
    record Told(RunId run, Utterance utterance) implements OfRun {}

    /** The run began or ceased to wait for a person. Its time limit does not run meanwhile. */
    record Waiting(RunId run, boolean waiting) implements OfRun {}

    /** The run's thread has returned. */
    sealed interface OfEnd extends OfRun {}

    /** An answer's text is the run's last message. */
    record Finished(RunId run, int part, RunResult result) implements OfEnd {}

    /**
     * The runtime said "not now".
     *
     * @param patienceMs for how long after its first such answer the run may wait
     * @param heldBackMs how long the outage had kept its turn from starting
     * @param progressed whether it got somewhere in this launch, so that its wait begins anew
     */
    record Deferred(RunId run, Reason reason, long patienceMs, long heldBackMs, boolean progressed) implements OfEnd {}

    /** When a stopped run was told to end. That follows the stop's commit, which can take long, and its grace begins then. */
    record Aborted(RunId run, long at) implements OfRun {}

    /** The engine gives up on the run, and its messages fail. */
    record GivenUp(RunId run, Reason reason) implements OfRun {}
}
