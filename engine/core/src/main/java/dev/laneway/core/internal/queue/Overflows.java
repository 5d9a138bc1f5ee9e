package dev.laneway.core.internal.queue;

import dev.laneway.core.message.Entry;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.Mode;
import dev.laneway.core.message.Reason;
import dev.laneway.core.message.Utterance;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.queue.DropStrategy;
import dev.laneway.sdk.queue.DropVerdict;
import dev.laneway.sdk.queue.Overflow;
import dev.laneway.sdk.queue.QueuedMessage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies a {@link DropStrategy}'s verdict to a full queue. One admission evicts at most one message. */
public final class Overflows {
    /** Losses of one sender that are no further apart than this are one burst. */
    private static final long BURST_GAP_MS = 30_000;

    private static final Reason QUEUE_FULL = Reason.Code.QUEUE_FULL.because("the queue was full");

    private Overflows() {}

    /** What a strategy must decide on before this message can be admitted; empty if there is room. */
    public static Optional<Overflow> of(SessionState state, Message incoming, int cap) {
        if (state.waiting().size() < cap) {
            return Optional.empty();
        }
        List<QueuedMessage> candidates = state.waiting().stream()
                .filter(Overflows::mayGiveWay)
                .<QueuedMessage>map(entry -> new Candidate(entry.message()))
                .toList();
        return Optional.of(Overflow.of(candidates, new Candidate(incoming)));
    }

    /** Returns whether the incoming message may join the queue. If not, it has been dealt with here. */
    static boolean makeRoom(Step step, Entry incoming, @Nullable DropVerdict verdict) {
        return switch (verdict) {
            case DropVerdict.Summarize(QueuedMessage victim) -> evict(step, incoming, victim.number(), true);
            case DropVerdict.Drop(QueuedMessage victim) -> evict(step, incoming, victim.number(), false);
            case DropVerdict.Reject reject -> !mayGiveWay(incoming) || turnAway(step, incoming, MessageState.REJECTED);
            case null -> summarizeOldest(step, incoming);
        };
    }

    private static boolean evict(Step step, Entry incoming, long victim, boolean summarize) {
        if (victim == incoming.number()) {
            if (!mayGiveWay(incoming)) {
                return true;
            }
            if (!summarize) {
                return turnAway(step, incoming, MessageState.DROPPED);
            }
            Summaries.fold(step, step.add(incoming.with(Summaries.LINE), 0));
            return false;
        }
        List<Entry> taken = step.dequeue(entry -> entry.number() == victim && mayGiveWay(entry));
        if (taken.isEmpty()) {
            // The victim was handed to the runtime while the strategy was choosing.
            return summarizeOldest(step, incoming);
        }
        if (summarize) {
            Summaries.fold(step, step.move(taken.getFirst(), Summaries.LINE));
        } else {
            drop(step, taken.getFirst(), QUEUE_FULL);
        }
        return true;
    }

    private static boolean summarizeOldest(Step step, Entry incoming) {
        Entry oldest =
                step.waiting.stream().filter(Overflows::mayGiveWay).findFirst().orElse(incoming);
        return evict(step, incoming, oldest.number(), true);
    }

    private static boolean mayGiveWay(Entry entry) {
        return entry.state() == MessageState.WAITING && entry.message().mode() != Mode.INTERRUPT;
    }

    private static boolean turnAway(Step step, Entry incoming, MessageState outcome) {
        step.add(incoming.with(incoming.progress().ended(outcome, QUEUE_FULL)), 0);
        tellSender(step, incoming.message(), outcome);
        return false;
    }

    static void drop(Step step, Entry entry, Reason reason) {
        step.end(entry, MessageState.DROPPED, reason);
        tellSender(step, entry.message(), MessageState.DROPPED);
    }

    private static void tellSender(Step step, Message lost, MessageState outcome) {
        step.lastDrops.values().removeIf(at -> step.now - at > BURST_GAP_MS);
        if (step.lastDrops.put(lost.origin(), step.now) == null) {
            step.say(Utterance.notice(
                    lost,
                    "The queue is full, so a message of yours was " + outcome.id()
                            + ", and more may be until it has room. /queue list shows what is waiting."));
        }
    }

    private record Candidate(Message message) implements QueuedMessage {
        @Override
        public long number() {
            return message.number();
        }

        @Override
        public Route route() {
            return message.route();
        }

        @Override
        public Sender sender() {
            return message.sender();
        }

        @Override
        public String text() {
            return message.text();
        }

        @Override
        public Instant admittedAt() {
            return Instant.ofEpochMilli(message.admittedAt());
        }
    }
}
