package dev.laneway.core.internal.delivery;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link RouteSender} for each route that has something to send. This object's lock guards them all. */
final class RouteSenders {
    final ChannelConnections connections;
    final ChunkSender chunks;
    final OutboxStore stored;
    final Timekeeper time;

    private final Commits commits;
    private final Threads threads;

    private final Map<Route, RouteSender> byRoute = new HashMap<>();
    private final Map<String, SendBudget> budgets = new HashMap<>();
    private int working;
    private @Nullable CompletableFuture<Void> allIdle;
    private volatile boolean closed;

    RouteSenders(
            ChannelConnections connections,
            ChunkSender chunks,
            OutboxStore stored,
            Commits commits,
            Timekeeper time,
            Threads threads) {
        this.commits = commits;
        this.connections = connections;
        this.chunks = chunks;
        this.stored = stored;
        this.time = time;
        this.threads = threads;
    }

    /** Changes what a route has to send. */
    synchronized void update(Route route, Consumer<RouteSender> change) {
        RouteSender sender = byRoute.computeIfAbsent(route, key -> new RouteSender(route, this));
        change.accept(sender);
        sender.wake();
    }

    /** Returns once the reply is out of its route's line, which may take as long as a send. */
    void withdraw(OutboxEntry entry) {
        List<CompletableFuture<Void>> over = new ArrayList<>(1);
        update(entry.route(), sender -> over.add(sender.withdraw(entry.number())));
        over.getFirst().join();
    }

    void wake(Route route) {
        update(route, sender -> {});
    }

    synchronized void wakeAll(String channel) {
        byRoute.keySet().stream()
                .filter(route -> route.channel().equals(channel))
                .toList()
                .forEach(this::wake);
    }

    /** Runs a sender's work on a thread, which ends with {@link #finished}. False if it has to wait its turn. */
    boolean start(String channel, int length, boolean urgent, Runnable work) {
        working++;
        return budget(channel).acquire(length, urgent, () -> threads.startVirtual("Delivery on " + channel, work));
    }

    void finished(String channel, int length) {
        working--;
        budget(channel).release(length);
        checkIdle();
    }

    private SendBudget budget(String channel) {
        return budgets.computeIfAbsent(channel, key -> new SendBudget());
    }

    void remove(Route route, RouteSender sender) {
        byRoute.remove(route, sender);
    }

    /** Completes once nothing can be sent without waiting. */
    synchronized CompletableFuture<Void> whenIdle() {
        CompletableFuture<Void> result = allIdle == null || allIdle.isDone() ? new CompletableFuture<>() : allIdle;
        allIdle = result;
        checkIdle();
        return result;
    }

    private void checkIdle() {
        if (allIdle != null && working == 0) {
            allIdle.complete(null);
        }
    }

    /** Each sender is woken to cancel its timer, which would keep all this in memory. */
    synchronized void close() {
        closed = true;
        List.copyOf(byRoute.values()).forEach(RouteSender::wake);
    }

    boolean isClosed() {
        return closed || !commits.isOpen();
    }
}
