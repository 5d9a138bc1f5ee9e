package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.Subscription;
import java.util.function.Consumer;
import java.util.function.Function;

/** Listens to an engine, and subscribes again whenever it has fallen behind. The listener is told after that. */
public final class LastingSubscription implements AutoCloseable {
    private final Function<Consumer<EngineEvent>, Subscription> source;
    private final Consumer<EngineEvent> listener;
    private Runnable unsubscribe = () -> {};
    private boolean closed;

    public LastingSubscription(Laneway laneway, Consumer<EngineEvent> listener) {
        this(laneway::subscribe, listener);
    }

    public LastingSubscription(Function<Consumer<EngineEvent>, Subscription> source, Consumer<EngineEvent> listener) {
        this.source = source;
        this.listener = listener;
        subscribe();
    }

    private synchronized void subscribe() {
        if (!closed) {
            unsubscribe = source.apply(this::accept)::close;
        }
    }

    /** The lock keeps the new subscription's first event from overtaking the old one's last. */
    synchronized void accept(EngineEvent event) {
        if (event instanceof EngineEvent.FellBehind) {
            unsubscribe.run();
            subscribe();
        }
        listener.accept(event);
    }

    @Override
    public synchronized void close() {
        closed = true;
        unsubscribe.run();
    }
}
