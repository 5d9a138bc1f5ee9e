package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.event.EngineEvent;
import dev.laneway.core.internal.command.CommandParser;
import dev.laneway.core.internal.delivery.ChannelConnection;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.time.SerialExecutor;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.SetupException;
import dev.laneway.sdk.channel.Admission;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.ChannelState;
import dev.laneway.sdk.channel.ChatCommand;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.Inbox;
import dev.laneway.sdk.channel.Outcome;
import java.time.Duration;
import java.util.List;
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
    private final Channels.Services services;
    private final SerialExecutor steps;
    private volatile Health health = new Health.Degraded("starting");

    // Confined to the steps.
    private Extensions.@Nullable Pinned<ChannelAdapter> channel;
    private @Nullable Attempt attempt;
    private Timekeeper.Timer retry = Timekeeper.Timer.NONE;
    private int failures;

    Supervisor(String id, Channels.Services services) {
        this.id = id;
        this.services = services;
        this.steps = new SerialExecutor(services.threads(), "The channel " + id);
    }

    Health health() {
        return health;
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
        if (channel == null || attempt != null) {
            return;
        }
        Extension<ChannelAdapter> adapter = channel.extension();
        Attempt started = new Attempt(adapter);
        attempt = started;
        try {
            services.connections().add(limited("start", adapter, () -> {
                adapter.call(it -> {
                    it.start(started);
                    return true;
                });
                return new ChannelConnection(adapter, services.deadlines());
            }));
            started.connectedAt = services.time().now();
            setHealth(new Health.Healthy());
        } catch (CompletionException e) {
            LOG.debug("The channel {} did not start", id, e.getCause());
            react(
                    started,
                    e.getCause() instanceof SetupException setup
                            ? new Health.Failed(String.valueOf(setup.getMessage()))
                            : new Health.Disconnected(String.valueOf(e.getCause())));
        }
    }

    private void react(Attempt reporter, Health reported) {
        if (reporter != attempt) {
            return;
        }
        setHealth(reported);
        if (reported instanceof Health.Failed) {
            disconnect();
        } else if (reported instanceof Health.Disconnected) {
            failures = services.time().now() - reporter.connectedAt >= STABLE_MS ? 1 : failures + 1;
            disconnect();
            retry = services.time().after(BACKOFF.delayAfter(failures).toMillis(), () -> steps.execute(this::connect));
        }
    }

    private void disconnect() {
        retry.cancel();
        Attempt ending = attempt;
        if (ending == null) {
            return;
        }
        attempt = null;
        ending.over = true;
        services.connections().remove(id);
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
        }
    }

    private <T> T limited(String method, Extension<ChannelAdapter> adapter, Callable<T> call) {
        return services.deadlines()
                .start("The " + method + " of the plugin " + adapter.plugin(), ChannelAdapter.TIME_LIMIT, call)
                .join();
    }

    private void setHealth(Health changed) {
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

    /** The context of one start. What a stopped adapter's stray threads do with it has no effect. */
    private final class Attempt implements ChannelContext {
        final Extension<ChannelAdapter> adapter;
        long connectedAt = Long.MAX_VALUE;
        volatile boolean over;

        Attempt(Extension<ChannelAdapter> adapter) {
            this.adapter = adapter;
        }

        @Override
        public Admission receive(InboundMessage message) throws InterruptedException {
            return over
                    ? new Admission.TryLater("the channel has been stopped")
                    : services.intake().receive(id, message);
        }

        @Override
        public ChannelState state() {
            return new StoredChannelState(id, services.store(), services.commits());
        }

        @Override
        public Admission handle(ChannelEvent event) throws InterruptedException {
            throw new UnsupportedOperationException();
        }

        @Override
        public Inbox inbox() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Optional<Outcome> awaitOutcome(InboundMessage message, Duration limit) throws InterruptedException {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<ChatCommand> commands() {
            return CommandParser.COMMANDS;
        }

        @Override
        public void report(Health reported) {
            requireNonNull(reported, "health");
            steps.execute(() -> react(this, reported));
        }
    }
}
