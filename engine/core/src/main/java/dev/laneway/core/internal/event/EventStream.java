package dev.laneway.core.internal.event;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.Subscription;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Threads;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes events to listeners. Each gets them in order, one at a time, on a virtual thread of its own, so a slow one
 * delays nobody else.
 */
@Singleton
public final class EventStream {
    private static final Logger LOG = LoggerFactory.getLogger(EventStream.class);

    /** More than the sessions that fit into memory publish at a start, and less than would fill the heap. */
    private static final long MAX_BACKLOG =
            Math.min(2_000_000, Runtime.getRuntime().maxMemory() / 1024);

    private final Threads threads;
    private final CopyOnWriteArrayList<Listener> listeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<EngineEvent>> observers = new CopyOnWriteArrayList<>();
    private final List<Consumer<EngineEvent>> observersHere = new CopyOnWriteArrayList<>();

    @Inject
    public EventStream(Threads threads) {
        this.threads = threads;
    }

    /** The events of every node. */
    public Subscription subscribe(Consumer<? super EngineEvent> consumer) {
        return subscribe(event -> true, consumer);
    }

    /** As the other, but no thread is started for an unwanted event. The test runs on the publishing thread. */
    public Subscription subscribe(Predicate<EngineEvent> isWanted, Consumer<? super EngineEvent> consumer) {
        return subscribe(isWanted, consumer, true);
    }

    /** The events of this node alone. */
    public Subscription subscribeHere(Consumer<? super EngineEvent> consumer) {
        return subscribe(event -> true, consumer, false);
    }

    private Subscription subscribe(
            Predicate<EngineEvent> isWanted, Consumer<? super EngineEvent> consumer, boolean hearsOthers) {
        Listener listener =
                new Listener(isWanted, consumer, hearsOthers, new SerialExecutor(threads, "An event listener"));
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** For the engine's own use: the observer runs on the publishing thread, so it misses nothing and must not block. */
    public void observe(Consumer<EngineEvent> observer) {
        observers.add(observer);
    }

    /** As {@link #observe}, for the events of this node alone. */
    public void observeHere(Consumer<EngineEvent> observer) {
        observersHere.add(observer);
    }

    /** Never blocks. */
    public void publish(EngineEvent event) {
        observersHere.forEach(observer -> observer.accept(event));
        publish(event, true);
    }

    /** Passes on what another node has published. */
    public void publishFromElsewhere(EngineEvent event) {
        publish(event, false);
    }

    private void publish(EngineEvent event, boolean isOwn) {
        observers.forEach(observer -> observer.accept(event));
        for (Listener listener : listeners) {
            if ((!isOwn && !listener.hearsOthers) || !listener.isWanted.test(event)) {
                continue;
            }
            if (listener.executor.backlog() < MAX_BACKLOG) {
                listener.executor.execute(() -> listener.consumer.accept(event));
            } else if (listeners.remove(listener)) {
                LOG.error("{} fell {} events behind, and gets no more", listener.consumer, MAX_BACKLOG);
                listener.executor.execute(() -> listener.consumer.accept(new EngineEvent.FellBehind()));
            }
        }
    }

    /** Completes once every listener has had the events published so far. */
    public CompletableFuture<Void> drained() {
        return Futures.allOf(listeners.stream().map(listener -> listener.executor.drained()));
    }

    private record Listener(
            Predicate<EngineEvent> isWanted,
            Consumer<? super EngineEvent> consumer,
            boolean hearsOthers,
            SerialExecutor executor) {}
}
