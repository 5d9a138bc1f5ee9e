package dev.laneway.gateway.protocol;

import static com.google.common.base.Preconditions.checkState;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.event.Subscription;
import dev.laneway.core.lincheck.LincheckTest;
import java.util.concurrent.atomic.AtomicInteger;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Validate;

/** No subscription outlasts the close, though a new one is made at that moment. */
public final class LastingSubscriptionLincheckTest extends LincheckTest {
    private final AtomicInteger open = new AtomicInteger();
    private final LastingSubscription subscription = new LastingSubscription(listener -> subscribe(), event -> {});
    private volatile boolean closed;

    @Operation
    public void fallBehind() {
        subscription.accept(new EngineEvent.FellBehind());
    }

    @Operation
    public void close() {
        subscription.close();
        closed = true;
    }

    @Validate
    public void oneIsOpenUntilTheClose() {
        checkState(open.get() == (closed ? 0 : 1), "%s subscriptions are open", open);
    }

    private Subscription subscribe() {
        AtomicInteger own = new AtomicInteger(1);
        open.incrementAndGet();
        return () -> open.addAndGet(-own.getAndSet(0));
    }
}
