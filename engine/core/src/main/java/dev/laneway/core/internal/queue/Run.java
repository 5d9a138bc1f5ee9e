package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageProgress;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Requester;
import dev.laneway.core.message.RunId;
import dev.laneway.core.message.Via;
import dev.laneway.core.store.RunRecord;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The run that holds a session.
 *
 * @param lead the message that it is named after, whose route it answers on
 * @param entries the messages that started it, then the steers that it confirmed; none once it is stopping
 * @param deadline when it times out or, once it is stopping, loses its lanes
 * @param timeLeftMs what is left of its time limit while it waits for a person, and so has no deadline
 * @param offer the batch that it has taken and not yet settled
 * @param listening whether it waits for a batch, to be offered after the quiet window
 */
public record Run(
        RunRecord record,
        Message lead,
        List<Entry> entries,
        Phase phase,
        long deadline,
        long timeLeftMs,
        @Nullable Offer offer,
        boolean listening) {

    private static final Reason DEFERRED = Reason.Code.UNAVAILABLE.because("the agent is not available just now");

    /** A message as its sender should see it. Those of a run that waits out an outage are stored as running, and wait. */
    public Entry asShown(Entry entry) {
        return phase == Phase.PARKED
                        && record.deferredAt() > 0
                        && entry.state() == MessageState.RUNNING
                        && !entry.progress().hasAnswer()
                ? entry.with(new MessageProgress(MessageState.WAITING, entry.via(), id(), DEFERRED, 0))
                : entry;
    }

    public RunId id() {
        return record.id();
    }

    public List<Message> messages() {
        return entries.stream().map(Entry::message).toList();
    }

    public boolean isLive() {
        return phase == Phase.LIVE;
    }

    /** A run belongs to the senders of the messages that started it, not to those who steered it. */
    public Set<String> owners() {
        return entries.stream()
                .filter(entry -> entry.via() != Via.STEER)
                .flatMap(entry -> entry.message().origin().owners().stream())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** A steer that names another runtime is meant for that one. Its lanes do not matter, since it takes none. */
    boolean takes(Message steer) {
        return Objects.equals(steer.handling().runtime(), lead.handling().runtime());
    }

    boolean mayBeStoppedBy(Requester requester) {
        return requester.admin() || owners().contains(requester.owner());
    }

    Run withOffer(@Nullable Offer changed) {
        return new Run(record, lead, entries, phase, deadline, timeLeftMs, changed, false);
    }

    Run withEntries(List<Entry> changed) {
        return new Run(record, lead, changed, phase, deadline, timeLeftMs, offer, listening);
    }

    Run nowListening() {
        return new Run(record, lead, entries, phase, deadline, timeLeftMs, offer, true);
    }

    boolean isWaiting() {
        return isLive() && deadline == Moment.NEVER;
    }

    Run waitingFrom(long now) {
        return new Run(record, lead, entries, phase, Moment.NEVER, deadline - now, offer, listening);
    }

    Run goingOnFrom(long now) {
        return new Run(record, lead, entries, phase, now + timeLeftMs, 0, offer, listening);
    }

    Run stoppingUntil(long graceEnd) {
        return new Run(record, lead, List.of(), Phase.STOPPING, graceEnd, 0, offer, false);
    }

    /** How far a run is. */
    public enum Phase {
        /** Cut by a restart or deferred by its runtime, and waiting for its lanes to be resumed. */
        PARKED,
        LIVE,
        /** Its messages have their outcome, but its thread may still be at work, so it keeps its lanes. */
        STOPPING
    }

    /**
     * What a run was given besides the steers, which stay in the queue.
     *
     * @param summary the prompt at the head of the batch, if any
     * @param lines the folded messages that the summary stands for
     */
    public record Offer(@Nullable Message summary, List<Entry> lines) {}
}
