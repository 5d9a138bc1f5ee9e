package dev.laneway.gateway.protocol;

import dev.laneway.core.Laneway;
import dev.laneway.core.event.EngineEvent;
import java.util.function.Consumer;

/** Listens to an engine, and subscribes again whenever it has fallen behind. The listener is told after that. */
public final class LastingSubscription implements AutoCloseable {
    private final Laneway laneway;
    private final Consumer<EngineEvent> listener;
    private Runnable unsubscribe = () -> {};
    private boolean closed;

    public LastingSubscription(Laneway laneway, Consumer<EngineEvent> listener) {
        this.laneway = laneway;
        this.listener = listener;
        subscribe();
    }

    private synchronized void subscribe() {
        if (!closed) {
            unsubscribe = laneway.subscribe(this::accept)::close;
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
