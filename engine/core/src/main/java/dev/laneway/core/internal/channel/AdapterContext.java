package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.store.StoreException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChannelState;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;

/** The context of one start of an adapter. It takes messages and events until that adapter's {@code stop} has returned. */
final class AdapterContext implements ChannelContext {
    private static final String STOPPED = "the channel has been stopped";

    final Extension<ChannelAdapter> adapter;

    private final String id;
    private final Hold hold;
    private final Supervisors.Services services;
    private final BiConsumer<AdapterContext, Health> onReport;
    private final Set<CountDownLatch> outcomeWaits = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;
    private volatile boolean over;

    AdapterContext(
            Extension<ChannelAdapter> adapter,
            Hold hold,
            Supervisors.Services services,
            BiConsumer<AdapterContext, Health> onReport) {
        this.id = adapter.id();
        this.adapter = adapter;
        this.hold = hold;
        this.services = services;
        this.onReport = onReport;
    }

    /** Ends the waits for outcomes, which would otherwise hold up the stop. */
    void prepareToStop() {
        stopping = true;
        outcomeWaits.forEach(CountDownLatch::countDown);
    }

    void end() {
        over = true;
    }

    @Override
    public Admission receive(InboundMessage message) throws InterruptedException {
        return handle(message);
    }

    @Override
    public Admission handle(ChannelEvent event) throws InterruptedException {
        requireNonNull(event, "event");
        if (over || hold.isOver()) {
            return new Admission.TryLater(STOPPED);
        }
        return event instanceof ChannelEvent.SendFailed failure
                ? reportFailed(failure)
                : services.intake().handle(id, event);
    }

    private Admission reportFailed(ChannelEvent.SendFailed failure) {
        try {
            hold.sending().reportFailed(id, failure);
            return new Admission.Accepted();
        } catch (StoreException e) {
            return new Admission.TryLater(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Inbox inbox() {
        return events -> {
            if (!adapter.is(InboxChannel.class)) {
                throw new IllegalStateException(
                        "The channel " + id + " is no InboxChannel, so nothing could parse its events");
            }
            if (over || hold.isOver()) {
                throw new IOException(STOPPED);
            }
            hold.inbox().get().put(events);
        };
    }

    @Override
    public Optional<Outcome> awaitOutcome(InboundMessage message, Duration limit) throws InterruptedException {
        CountDownLatch wait = new CountDownLatch(1);
        outcomeWaits.add(wait);
        try {
            return services.outcomes().await(message.route(id), message.id(), stopping ? Duration.ZERO : limit, wait);
        } catch (StoreException e) {
            return Optional.empty();
        } finally {
            outcomeWaits.remove(wait);
        }
    }

    @Override
    public ChannelState state() {
        return new StoredChannelState(id, services.store(), hold.commits());
    }

    @Override
    public List<ChatCommand> commands() {
        return services.intake().commands();
    }

    @Override
    public void report(Health health) {
        onReport.accept(this, requireNonNull(health, "health"));
    }
}
