package dev.laneway.plugins.codex;

import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves batches from the inbox into a live turn, one at a time. That Codex accepts a steer means only that it holds it
 * in memory, and an interrupt drops it without a word. So a batch is confirmed by its echo alone, and is otherwise given
 * back. Only the run's thread calls these methods.
 */
final class Steering {
    private static final Logger log = LoggerFactory.getLogger(Steering.class);

    private final SteeringInbox inbox;
    private final CodexThread thread;
    private final SentMessages sent;
    private final ReplyWriter writer;
    private @Nullable Thread waiter;
    private @Nullable SteeringBatch batch;
    private @Nullable Delivery delivery;
    private boolean stopped;

    Steering(SteeringInbox inbox, CodexThread thread, SentMessages sent, ReplyWriter writer) {
        this.inbox = inbox;
        this.thread = thread;
        this.sent = sent;
        this.writer = writer;
    }

    /** The next batch arrives as an {@link Event.BatchReady}. */
    void awaitBatch() {
        if (stopped) {
            return;
        }
        waiter = Thread.ofVirtual().name("codex-steering").start(() -> {
            try {
                inbox.await().ifPresent(ready -> thread.events().add(new Event.BatchReady(ready)));
            } catch (InterruptedException runIsEnding) {
                Thread.currentThread().interrupt();
            }
        });
    }

    void steer(SteeringBatch ready, String turnId) throws InterruptedException {
        batch = ready;
        if (stopped) {
            return;
        }
        try {
            Delivery unseen = sent.prepare(ready.messages());
            if (unseen.messages().isEmpty()) {
                confirm(ready);
                return;
            }
            delivery = unseen;
            Map<String, Object> parameters = unseen.parameters(thread.temporaryDirectory());
            parameters.put("expectedTurnId", turnId);
            var unused = thread.send("turn/steer", parameters).whenComplete((result, failure) -> {
                if (failure instanceof Refusal refusal) {
                    thread.events().add(new Event.SteerRefused(refusal));
                }
            });
        } catch (IOException e) {
            notTaken("Codex could not be steered: " + e.getMessage());
        }
    }

    void echoed(String clientId) throws InterruptedException {
        if (batch != null && delivery != null && delivery.clientId().equals(clientId)) {
            confirm(batch);
        }
    }

    void refused(Refusal refusal) {
        log.debug("Codex refused a steer: {}", refusal.detail());
        notTaken("Codex refused the steer");
    }

    /** Gives back a batch that Codex is known not to have. No later one may pass it, so steering ends here. */
    void notTaken(String reason) {
        if (delivery != null) {
            sent.dropped(delivery);
        }
        giveBack(reason);
    }

    /** Gives back a batch that Codex may or may not have. {@link SentMessages} settles that at its next try. */
    void giveBack(String reason) {
        stop();
        if (batch != null) {
            batch.decline(reason);
        }
        batch = null;
        delivery = null;
    }

    /** Sends nothing more. An echo can still confirm the batch that is out. */
    void stop() {
        stopped = true;
        if (waiter != null) {
            waiter.interrupt();
        }
    }

    private void confirm(SteeringBatch consumed) throws InterruptedException {
        batch = null;
        delivery = null;
        writer.endPart();
        consumed.confirm();
        sent.joinedTurn(consumed.messages());
        awaitBatch();
    }
}
