package dev.laneway.core.delivery;

import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link RouteSender} for each route that has something to send. This object's lock guards them all. */
@Singleton
final class RouteSenders {
    final ChannelConnections connections;
    final ChunkSender chunks;
    final Timekeeper time;
    final Threads threads;

    private final Map<Route, RouteSender> byRoute = new HashMap<>();
    private @Nullable CompletableFuture<Void> allIdle;
    private volatile boolean closed;

    @Inject
    RouteSenders(ChannelConnections connections, ChunkSender chunks, Timekeeper time, Threads threads) {
        this.connections = connections;
        this.chunks = chunks;
        this.time = time;
        this.threads = threads;
    }

    /** Changes what a route has to send. */
    synchronized void update(Route route, Consumer<RouteSender> change) {
        RouteSender sender = byRoute.computeIfAbsent(route, key -> new RouteSender(route, this));
        change.accept(sender);
        sender.wake();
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

    void remove(Route route, RouteSender sender) {
        byRoute.remove(route, sender);
    }

    /** Completes once nothing can be sent without waiting. */
    synchronized CompletableFuture<Void> whenIdle() {
        CompletableFuture<Void> result = new CompletableFuture<>();
        allIdle = result;
        checkIdle();
        return result;
    }

    void checkIdle() {
        if (allIdle != null && byRoute.values().stream().noneMatch(RouteSender::isWorking)) {
            allIdle.complete(null);
        }
    }

    void close() {
        closed = true;
    }

    boolean isClosed() {
        return closed;
    }
}
