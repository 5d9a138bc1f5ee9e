package dev.laneway.core.internal.run;

import dev.laneway.core.internal.post.Briefing;
import dev.laneway.core.internal.queue.SessionEvent;
import dev.laneway.core.message.Excerpts;
import dev.laneway.core.message.Message;
import dev.laneway.core.message.Reason;
import dev.laneway.sdk.runtime.SteeringBatch;
import dev.laneway.sdk.runtime.SteeringInbox;
import dev.laneway.sdk.runtime.TurnMessage;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A run's {@link SteeringInbox}. The queue decides what is offered and when; this only waits for its answer. */
final class LiveInbox implements SteeringInbox {
    private final LiveRun run;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private @Nullable Batch out;
    private long answers;
    private boolean closed;

    /** Set before a steer is acknowledged, so a poll that finds it unset may skip the trip to the commit loop. */
    private volatile boolean pending;

    LiveInbox(LiveRun run) {
        this.run = run;
    }

    @Override
    public Optional<SteeringBatch> poll() throws InterruptedException {
        lock.lock();
        try {
            if (out == null && pending && !closed) {
                ask(false);
            }
            return take();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Optional<SteeringBatch> await() throws InterruptedException {
        lock.lock();
        try {
            while (!closed && (out == null || out.taken)) {
                if (out == null) {
                    ask(true);
                } else {
                    changed.await();
                }
            }
            return take();
        } finally {
            lock.unlock();
        }
    }

    private void ask(boolean afterQuiet) throws InterruptedException {
        long before = answers;
        run.tell(new SessionEvent.SteersWanted(run.runId(), afterQuiet));
        while (answers == before && !closed) {
            changed.await();
        }
    }

    private Optional<SteeringBatch> take() {
        if (closed || out == null || out.taken) {
            return Optional.empty();
        }
        out.taken = true;
        return Optional.of(out);
    }

    /** Whether the runtime has taken a batch that it has yet to settle. */
    boolean isTaken() {
        lock.lock();
        try {
            return out != null && out.taken;
        } finally {
            lock.unlock();
        }
    }

    void setPending(boolean value) {
        pending = value;
    }

    void offer(List<Message> messages, Briefing ahead) {
        update(() -> {
            answers++;
            if (!messages.isEmpty()) {
                out = new Batch(messages, ahead);
            }
        });
    }

    void close() {
        update(() -> closed = true);
    }

    private void update(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private final class Batch implements SteeringBatch {
        private final List<Message> messages;
        private final Briefing ahead;
        private final AtomicBoolean settled = new AtomicBoolean();
        boolean taken;

        Batch(List<Message> messages, Briefing ahead) {
            this.messages = messages;
            this.ahead = ahead;
        }

        @Override
        public List<TurnMessage> messages() {
            return run.present(messages, ahead);
        }

        @Override
        public void confirm() throws InterruptedException {
            if (!settled.getAndSet(true)) {
                CompletableFuture<Void> stored = run.confirmSteers(ahead);
                update(() -> out = null);
                run.await(stored);
            }
        }

        @Override
        public void decline(String reason) {
            if (!settled.getAndSet(true)) {
                run.tell(new SessionEvent.SteersDeclined(
                        run.runId(), Reason.Code.NOT_TAKEN.because(Excerpts.oneLine(run.mask(reason), 300))));
                update(() -> out = null);
            }
        }
    }
}
