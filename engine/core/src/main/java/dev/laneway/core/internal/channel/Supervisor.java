package dev.laneway.core.internal.channel;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.delivery.ChannelConnection;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.WebhookChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the channel with one id connected. Starts and stops run one after another, also across a replaced jar, so the
 * platform never sees two connections.
 */
final class Supervisor {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));

    /** A connection that lasted this long was not part of a crash loop. */
    private static final long STABLE_MS = 60_000;

    private final String id;
    private final Hold hold;
    private final Supervisors.Services services;
    private final SerialExecutor steps;
    private final Webhook webhook;

    private volatile Health health = new Health.Degraded("starting");

    // Confined to the steps.
    private Extensions.@Nullable Pinned<ChannelAdapter> channel;
    private @Nullable AdapterContext connection;
    private long connectedAt;
    private Timekeeper.Timer retry = Timekeeper.Timer.NONE;
    private int failures;

    Supervisor(String id, Hold hold, Supervisors.Services services) {
        this.id = id;
        this.hold = hold;
        this.services = services;
        this.steps = new SerialExecutor(services.threads(), "The channel " + id);
        this.webhook = new Webhook(id, services);
    }

    Health health() {
        return health;
    }

    Webhook webhook() {
        return webhook;
    }

    /** Stops the adapter that is running, if any, and starts this one, if any. */
    CompletableFuture<Void> use(@Nullable Extension<ChannelAdapter> replacement) {
        Extensions.Pinned<ChannelAdapter> pinned =
                replacement == null ? null : new Extensions.Pinned<>(replacement, replacement.pin());

        return CompletableFuture.runAsync(
                () -> {
                    disconnect();
                    if (channel != null) {
                        channel.pin().close();
                    }
                    channel = pinned;
                    failures = 0;
                    connect();
                },
                steps);
    }

    private void connect() {
        if (channel == null || hold.isOver()) {
            webhook.refuse();
        } else if (connection == null) {
            webhook.hold();
            start(new AdapterContext(
                    channel.extension(),
                    hold,
                    services,
                    (reporter, reported) -> steps.execute(() -> react(reporter, reported))));
            webhook.refuse();
        }
    }

    private void start(AdapterContext starting) {
        Extension<ChannelAdapter> adapter = starting.adapter;
        connection = starting;
        connectedAt = Long.MAX_VALUE;
        try {
            Started started = limited("start", adapter, () -> {
                adapter.call(it -> {
                    it.start(starting);
                    return true;
                });
                return new Started(
                        new ChannelConnection(adapter, services.deadlines(), hold::confirm),
                        adapter.is(WebhookChannel.class) ? Optional.of(webhook.targetOf(adapter)) : Optional.empty());
            });
            services.connections().add(started.sending);
            if (adapter.is(InboxChannel.class)) {
                hold.inbox().get().drainTo(adapter, starting);
            }
            started.target.ifPresent(webhook::open);
            connectedAt = services.time().now();
            setHealth(new Health.Healthy());
        } catch (CompletionException e) {
            LOG.debug("The channel {} did not start", id, e.getCause());
            react(
                    starting,
                    e.getCause() instanceof SetupException setup
                            ? new Health.Failed(String.valueOf(setup.getMessage()))
                            : new Health.Disconnected(String.valueOf(e.getCause())));
        }
    }

    private void react(AdapterContext reporter, Health reported) {
        if (reporter != connection || hold.isOver()) {
            return;
        }
        setHealth(reported);
        if (reported instanceof Health.Failed) {
            disconnect();
            webhook.refuse();
        } else if (reported instanceof Health.Disconnected) {
            failures = services.time().now() - connectedAt >= STABLE_MS ? 1 : failures + 1;
            disconnect();
            webhook.refuse();
            retry = services.time().after(BACKOFF.delayAfter(failures).toMillis(), () -> steps.execute(this::connect));
        }
    }

    /** The engine's calls into the adapter end before its stop, and its calls into the engine only after that. */
    private void disconnect() {
        retry.cancel();
        AdapterContext ending = connection;
        if (ending == null) {
            return;
        }
        connection = null;
        services.connections().remove(id);
        ending.prepareToStop();
        webhook.hold();
        if (ending.adapter.is(InboxChannel.class)) {
            hold.inbox().get().stopDraining();
        }
        try {
            limited(
                    "stop",
                    ending.adapter,
                    () -> ending.adapter.call(it -> {
                        it.stop();
                        return true;
                    }));
        } catch (CompletionException e) {
            LOG.warn("The channel {} did not stop cleanly: {}", id, String.valueOf(e.getCause()));
        } finally {
            ending.end();
        }
    }

    private <T> T limited(String method, Extension<ChannelAdapter> adapter, Callable<T> call) {
        return services.deadlines()
                .start("The " + method + " of the plugin " + adapter.plugin(), ChannelAdapter.TIME_LIMIT, call)
                .join();
    }

    private void setHealth(Health reported) {
        Health changed = services.masking().of(reported);
        if (changed.equals(health)) {
            return;
        }
        health = changed;
        switch (changed) {
            case Health.Healthy healthy -> LOG.info("The channel {} is connected", id);
            case Health.Degraded(String detail) -> LOG.warn("The channel {} is degraded: {}", id, detail);
            case Health.Disconnected(String detail) ->
                LOG.warn("The channel {} is down, and is tried again: {}", id, detail);
            case Health.Failed(String detail) -> LOG.error("The channel {} has stopped: {}", id, detail);
        }
        services.events().publish(new EngineEvent.ChannelChanged(id, changed));
    }

    private record Started(ChannelConnection sending, Optional<Webhook.Target> target) {}
}
