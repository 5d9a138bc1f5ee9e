package dev.laneway.core.internal.plugin;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.api.Kind;
import dev.laneway.core.api.PluginInfo.Provided;
import dev.laneway.core.internal.plugin.Extensions.ChannelWatcher;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.sdk.channel.ChannelAdapter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the current {@link Catalog} is published. Its lock is never held while plugin code runs. */
final class Registry {
    private final List<ChannelWatcher> watchers = new ArrayList<>();
    private volatile Catalog catalog = Catalog.of(ConfigFactory.empty(), List.of(), List.of());

    Catalog catalog() {
        return catalog;
    }

    <T> Optional<Pinned<T>> pin(Kind kind, String id, Class<T> type) {
        // An extension is retired only after a catalog without it is published, so a lost race ends at the next look.
        while (true) {
            BuiltExtension<?> extension = catalog.built().get(new Provided(kind, id));
            if (extension == null) {
                return Optional.empty();
            }
            Optional<Extension.Pin> pin = extension.tryPin();
            if (pin.isPresent()) {
                return Optional.of(new Pinned<>(extension.as(type), pin.get()));
            }
        }
    }

    synchronized void watch(ChannelWatcher watcher) {
        watchers.add(watcher);
        tell(watcher, Map.of(), catalog.built());
    }

    synchronized void publish(Catalog next) {
        Catalog previous = catalog;
        catalog = next;
        List.copyOf(watchers).forEach(watcher -> tell(watcher, previous.built(), next.built()));
    }

    /** Withdraws every extension. Watchers are not told: they are shutting down too. */
    synchronized void close() {
        watchers.clear();
        catalog = Catalog.of(catalog.config(), List.of(), List.of());
    }

    private static void tell(
            ChannelWatcher watcher, Map<Provided, BuiltExtension<?>> before, Map<Provided, BuiltExtension<?>> after) {
        for (Provided provided : before.keySet()) {
            if (provided.kind() == Kind.CHANNEL && !after.containsKey(provided)) {
                watcher.removed(provided.id());
            }
        }
        after.forEach((provided, extension) -> {
            if (provided.kind() == Kind.CHANNEL && !extension.equals(before.get(provided))) {
                watcher.added(extension.as(ChannelAdapter.class));
            }
        });
    }
}
