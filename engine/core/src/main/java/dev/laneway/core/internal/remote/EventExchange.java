package dev.laneway.core.internal.remote;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import dev.laneway.core.cluster.Member;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * Gives every node the events of every other. A node numbers its events, so that a receiver can tell a repeat from a gap.
 *
 * <p>A unit is handed over only once its events have been delivered, which keeps a session's events in order when it moves.
 */
@Singleton
public final class EventExchange implements EventCalls {
    /** Events that wait to be written. More are dropped, so that a commit loop never waits for this. */
    private static final int MAX_BACKLOG = 100_000;

    /** How long a hand-over or a stop waits for a node that does not confirm events. */
    private static final Duration PATIENCE = Duration.ofMillis(1500);

    private final Peers peers;
    private final EventStream events;
    private final Timekeeper time;
    private final Threads threads;
    private final Deadlines deadlines;
    private final SerialExecutor writing;
    private final EventReceiver receiver;

    // Confined to the executor.
    private final Map<String, EventSender> senders = new HashMap<>();
    private String sendsAs = "";
    private long written;

    // Guarded by this.
    private long published;

    @Inject
    EventExchange(Peers peers, EventStream events, Timekeeper time, Threads threads) {
        this.peers = peers;
        this.events = events;
        this.time = time;
        this.threads = threads;
        deadlines = new Deadlines(time, threads);
        writing = new SerialExecutor(threads, "The events for other nodes");
        receiver = new EventReceiver(events, peers.wire());
    }

    /** Must come before the node joins. */
    public void start() {
        if (peers.isCluster()) {
            peers.serveNode(EventCalls.class, this);
            peers.onMembersChanged(this::followMembers);
            peers.beforeHandOver(this::flushOrDrop);
            events.observeHere(this::pass);
        }
    }

    /** Completes once the other nodes' events so far have been published here, as far as those nodes can be reached. */
    public CompletableFuture<Void> caughtUp() {
        String self = peers.self();
        return peers.askOthers(EventCalls.class, node -> node.flushTo(self)).thenRun(() -> {});
    }

    /** Tells the other nodes that they have had all of this node's events. */
    public CompletableFuture<Void> end() {
        return peers.isCluster()
                ? onEachSender((node, sender) -> sender.end()).thenRun(() -> {})
                : completedFuture(null);
    }

    @Override
    public CompletableFuture<Void> hear(String from, long first, List<byte[]> batch, boolean isLast) {
        receiver.hear(from, first, batch, isLast);
        return completedFuture(null);
    }

    @Override
    public CompletableFuture<Boolean> flushTo(String asker) {
        return onEachSender((node, sender) -> node.equals(asker) ? sender.flushed() : completedFuture(null));
    }

    private synchronized void pass(EngineEvent event) {
        long number = published++;
        long backlog = writing.backlog();
        if (backlog < MAX_BACKLOG) {
            writing.execute(() -> write(number, event));
        } else if (backlog == MAX_BACKLOG) {
            writing.execute(this::skipDropped);
        }
    }

    /** Shows the gap even if no event follows it. */
    private void skipDropped() {
        synchronized (this) {
            written = published;
        }
        senders.values().forEach(sender -> sender.skipTo(written));
    }

    private void write(long number, EngineEvent event) {
        if (number < written) {
            return;
        }
        written = number + 1;
        if (!senders.isEmpty()) {
            byte[] bytes = peers.wire().write(EngineEvent.class, event);
            senders.values().forEach(sender -> sender.add(number, bytes));
        }
    }

    private synchronized void followMembers() {
        String self = peers.self();
        Set<String> others = peers.others().stream().map(Member::id).collect(toSet());
        receiver.follow(others);
        writing.execute(() -> {
            senders.entrySet().removeIf(sender -> {
                boolean isStale = !self.equals(sendsAs) || !others.contains(sender.getKey());
                if (isStale) {
                    sender.getValue().close();
                }
                return isStale;
            });
            sendsAs = self;
            others.forEach(node -> senders.computeIfAbsent(
                            node, id -> new EventSender(self, peers.on(id, EventCalls.class), written, time))
                    .send());
        });
    }

    /** What is not confirmed in time could arrive after the next owner's events, so it becomes a gap instead. */
    private CompletableFuture<Void> flushOrDrop() {
        return onEachSender((node, sender) -> sender.flushed()).thenAccept(isConfirmed -> {
            if (!isConfirmed) {
                dropUnconfirmed();
            }
        });
    }

    private synchronized void dropUnconfirmed() {
        published++;
        writing.execute(this::skipDropped);
    }

    /** Takes a step after the events so far. The result says whether it succeeded within the limit. */
    private CompletableFuture<Boolean> onEachSender(BiFunction<String, EventSender, CompletableFuture<Void>> step) {
        CompletableFuture<Void> done = completedFuture(senders)
                .thenComposeAsync(
                        all -> Futures.allOf(
                                all.entrySet().stream().map(sender -> step.apply(sender.getKey(), sender.getValue()))),
                        writing);
        // On a thread of its own, since a sender completes its part under its lock.
        return deadlines
                .succeedsWithin(PATIENCE, done)
                .thenApplyAsync(isConfirmed -> isConfirmed, work -> threads.startVirtual("Delivered events", work));
    }
}
