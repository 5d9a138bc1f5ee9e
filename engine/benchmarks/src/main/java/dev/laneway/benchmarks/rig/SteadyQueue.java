package dev.laneway.benchmarks.rig;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.Laneway;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.lane.LaneNames;
import dev.laneway.core.message.MessageState;
import dev.laneway.core.message.MessageStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** An engine whose sessions stay at one depth: each answered message is replaced by a new one. */
public final class SteadyQueue implements AutoCloseable {
    private final Gate gate = new Gate();
    private final Semaphore replaced = new Semaphore(0);
    private final Laneway laneway;

    /** Gives each session as many open messages as the depth. */
    public SteadyQueue(Path store, int sessions, int depth) throws Exception {
        laneway = Engines.on(store).runtime(gate).start();
        laneway.subscribe(this::replace);
        Load.admit(laneway, 1000, sessions * depth, index -> Load.message(index / depth));
    }

    /** Answers this many messages, and admits as many. */
    public void turn(int messages) throws InterruptedException {
        gate.letThrough(messages);
        checkState(
                replaced.tryAcquire(messages, Load.PATIENCE.toSeconds(), TimeUnit.SECONDS),
                "Messages were not answered, or not replaced");
    }

    /** As {@link #turn}, with many slots, only to fill the store. */
    public void age(int messages) throws InterruptedException {
        int slots = 1000;
        laneway.lanes().setLimit(LaneNames.MAIN, slots);
        turn(messages - slots);
        laneway.lanes().setLimit(LaneNames.MAIN, Engines.SLOTS);
        turn(slots);
    }

    private void replace(EngineEvent event) {
        if (event instanceof EngineEvent.MessageChanged(MessageStatus status)
                && status.state() == MessageState.ANSWERED) {
            Submission next = Submission.to(status.message().session(), Load.TEXT)
                    .id(Load.nextId())
                    .build();
            CompletableFuture<Void> unused =
                    laneway.submit(next).thenAccept(Load::requireQueued).thenRun(replaced::release);
        }
    }

    @Override
    public void close() {
        laneway.close(Duration.ZERO);
    }
}
