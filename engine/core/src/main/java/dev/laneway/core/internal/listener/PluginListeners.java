package dev.laneway.core.internal.listener;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.plugin.Extensions.Pinned;
import dev.laneway.core.internal.run.Runtimes;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.event.Listener;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a feed for each listener, as jars come and go. Until there is a listener, it does not even see the events. */
@Singleton
public final class PluginListeners {
    /** How long a stop waits for listeners, in real time, so that an engine on a test's clock can be closed too. */
    private static final long PATIENCE_SECONDS = 3;

    private final Extensions extensions;
    private final EventStream events;
    private final Runtimes runtimes;
    private final Timekeeper time;
    private final Threads threads;

    // Guarded by this, under which no plugin code runs.
    private final Map<String, Feed> feeds = new HashMap<>();
    private boolean isObserving;
    private boolean isClosed;

    @Inject
    PluginListeners(Extensions extensions, EventStream events, Runtimes runtimes, Timekeeper time, Threads threads) {
        this.extensions = extensions;
        this.events = events;
        this.runtimes = runtimes;
        this.time = time;
        this.threads = threads;
    }

    public void start() {
        extensions.onChange(this::refresh);
        refresh();
    }

    /** Gives the listeners a few seconds for the events that they have yet to hear. */
    public void close() {
        List<Feed> last;
        synchronized (this) {
            isClosed = true;
            last = List.copyOf(feeds.values());
            feeds.clear();
        }
        if (!last.isEmpty()) {
            Futures.allOf(last.stream().map(Feed::end))
                    .completeOnTimeout(null, PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            last.forEach(Feed::abandon);
        }
    }

    private synchronized void refresh() {
        if (isClosed) {
            return;
        }
        Map<String, Feed> before = new HashMap<>(feeds);
        feeds.clear();
        for (String id : extensions.listenerIds()) {
            extensions.listener(id).ifPresent(pinned -> feeds.put(id, feedFor(pinned, before.remove(id))));
        }
        before.values().forEach(Feed::abandon);
        if (!isObserving && !feeds.isEmpty()) {
            isObserving = true;
            events.observeHere(this::publish);
        }
    }

    private Feed feedFor(Pinned<Listener> listener, @Nullable Feed previous) {
        if (previous != null && previous.serves(listener.extension())) {
            listener.pin().close();
            return previous;
        }
        Feed feed = new Feed(listener, threads);
        if (previous != null) {
            feed.succeed(previous);
            previous.end();
        }
        return feed;
    }

    private synchronized void publish(EngineEvent event) {
        SdkEvents.of(event, Instant.ofEpochMilli(time.wallClock()), runtimes)
                .ifPresent(told -> feeds.values().forEach(feed -> feed.add(told)));
    }
}
