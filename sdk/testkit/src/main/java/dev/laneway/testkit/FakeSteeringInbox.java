package dev.laneway.testkit;

import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inbox of one {@link FakeTurn}. It has no quiet window: what is offered can be taken at once. */
public final class FakeSteeringInbox implements SteeringInbox {
    private final Lease lease;
    private final RecordedReply reply;
    private final List<TurnMessage> pending = new ArrayList<>();
    private final List<TurnMessage> confirmed = new ArrayList<>();
    private final List<Declined> declined = new ArrayList<>();
    private final List<String> misuses = new ArrayList<>();
    private @Nullable Batch out;

    FakeSteeringInbox(Lease lease, RecordedReply reply) {
        this.lease = lease;
        this.reply = reply;
    }

    /** Offers one message for each text, all at once. */
    public List<TurnMessage> offer(String... texts) {
        return offer(Stream.of(texts).map(FakeTurn::message).toList());
    }

    /** Offers the messages, all at once. */
    public List<TurnMessage> offer(List<TurnMessage> messages) {
        lease.monitor.change(() -> pending.addAll(messages));
        return messages;
    }

    @Override
    public Optional<SteeringBatch> poll() throws InterruptedException {
        Monitor.checkInterrupt();
        return lease.monitor.changeAndGet(this::take);
    }

    @Override
    public Optional<SteeringBatch> await() throws InterruptedException {
        Optional<SteeringBatch> batch = Optional.empty();
        while (batch.isEmpty() && !isOver()) {
            lease.monitor.await(() -> canTake() || isOver(), Monitor.FOREVER);
            batch = lease.monitor.changeAndGet(this::take);
        }
        return batch;
    }

    /** Offered and not taken. */
    public List<TurnMessage> pending() {
        return lease.monitor.read(() -> List.copyOf(pending));
    }

    /** Taken, and neither confirmed nor declined. If the run is over, the engine would run these as follow-ups. */
    public List<TurnMessage> unsettled() {
        return lease.monitor.read(() -> out == null ? List.of() : out.messages());
    }

    public List<TurnMessage> confirmed() {
        return lease.monitor.read(() -> List.copyOf(confirmed));
    }

    public List<Declined> declined() {
        return lease.monitor.read(() -> List.copyOf(declined));
    }

    /** The attempts to settle a batch a second time, which changed nothing. */
    public List<String> misuses() {
        return lease.monitor.read(() -> List.copyOf(misuses));
    }

    private boolean isOver() {
        return !lease.isHeld() || lease.isAborted();
    }

    private boolean canTake() {
        return out == null && !pending.isEmpty() && !isOver();
    }

    private Optional<SteeringBatch> take() {
        if (!canTake()) {
            return Optional.empty();
        }
        out = new Batch(List.copyOf(pending));
        pending.clear();
        return Optional.of(out);
    }

    /** A batch that the runtime gave back. */
    public record Declined(List<TurnMessage> messages, String reason) {}

    private final class Batch implements SteeringBatch {
        private final List<TurnMessage> messages;
        private boolean settled;

        Batch(List<TurnMessage> messages) {
            this.messages = messages;
        }

        @Override
        public List<TurnMessage> messages() {
            return messages;
        }

        @Override
        public void confirm() throws InterruptedException {
            Monitor.checkInterrupt();
            settle("confirm()", () -> {
                confirmed.addAll(messages);
                reply.closePart();
            });
        }

        @Override
        public void decline(String reason) {
            settle("decline()", () -> declined.add(new Declined(messages, reason)));
        }

        private void settle(String call, Runnable outcome) {
            lease.monitor.change(() -> {
                if (settled) {
                    misuses.add(call + " was called on a batch that was settled already");
                } else if (lease.isHeld()) {
                    out = null;
                    outcome.run();
                }
                settled = true;
            });
        }
    }
}
