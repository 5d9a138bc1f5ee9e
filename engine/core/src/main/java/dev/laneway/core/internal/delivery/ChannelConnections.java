package dev.laneway.core.internal.delivery;

import dev.laneway.sdk.Route;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The channels that can be sent to now. */
@Singleton
public final class ChannelConnections {
    private final Map<String, ChannelConnection> byChannel = new ConcurrentHashMap<>();
    private final List<Consumer<String>> watchers = new CopyOnWriteArrayList<>();

    @Inject
    ChannelConnections() {}

    public void add(ChannelConnection connection) {
        byChannel.put(connection.id(), connection);
        watchers.forEach(watcher -> watcher.accept(connection.id()));
    }

    public void remove(String channel) {
        byChannel.remove(channel);
    }

    Optional<ChannelConnection> of(Route route) {
        return Optional.ofNullable(byChannel.get(route.channel()));
    }

    void onConnect(Consumer<String> watcher) {
        watchers.add(watcher);
    }
}
