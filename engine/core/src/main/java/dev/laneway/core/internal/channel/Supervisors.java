package dev.laneway.core.internal.channel;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Maps;
import dev.laneway.core.internal.account.Accounts;
import dev.laneway.core.internal.delivery.ChannelConnections;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.extension.Masking;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.internal.time.Futures;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.WebhookChannel;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Connects each account that is both configured and this node's, as jars, reloads and the cluster change either. One that
 * fails disturbs no other.
 */
@Singleton
final class Supervisors {
    private final Services services;
    private final Accounts accounts;
    private final Inboxes inboxes;
    private final Outbox outbox;
    private final Map<String, Extensions.Pinned<ChannelAdapter>> configured = new TreeMap<>();
    private final Map<String, Supervisor> held = new HashMap<>();
    private final Map<String, CompletableFuture<Void>> lastChanges = new HashMap<>();

    /** An account stays here while its jar is away, so that a platform is told to try again and not that it has gone. */
    private final Set<String> withWebhook = new HashSet<>();

    private boolean closed;

    @Inject
    Supervisors(Services services, Accounts accounts, Inboxes inboxes, Outbox outbox) {
        this.services = services;
        this.accounts = accounts;
        this.inboxes = inboxes;
        this.outbox = outbox;
    }

    /** @param channel null if the account is no longer configured */
    synchronized void configure(String id, @Nullable Extension<ChannelAdapter> channel) {
        if (closed) {
            return;
        }
        Optional.ofNullable(configured.remove(id)).ifPresent(old -> old.pin().close());
        if (channel != null) {
            configured.put(id, new Extensions.Pinned<>(channel, channel.pin()));
            noteAbilities(channel);
        }
        if (accounts.areSpread()) {
            accounts.place(id);
        } else if (!held.containsKey(id)) {
            Hold hold = new Hold(accounts.commitsOf(id), outbox.sending(), () -> inboxes.of(id), false);
            held.put(id, new Supervisor(id, hold, services));
        }
        Optional.ofNullable(held.get(id)).ifPresent(supervisor -> lastChanges.put(id, supervisor.use(channel)));
    }

    private void noteAbilities(Extension<ChannelAdapter> channel) {
        if (channel.is(WebhookChannel.class)) {
            withWebhook.add(channel.id());
        } else {
            withWebhook.remove(channel.id());
        }
        if (channel.is(InboxChannel.class)) {
            inboxes.expect(channel.id());
        }
    }

    /** The cluster has given this node the account. */
    synchronized void take(String id, Hold hold) {
        Supervisor supervisor = new Supervisor(id, hold, services);
        held.put(id, supervisor);
        Extensions.Pinned<ChannelAdapter> channel = configured.get(id);
        lastChanges.put(id, supervisor.use(channel == null ? null : channel.extension()));
    }

    /**
     * Completes once the account is disconnected.
     *
     * @param grace for the requests that its webhook is answering
     */
    synchronized CompletableFuture<Void> release(String id, Duration grace) {
        Supervisor supervisor = held.remove(id);
        if (supervisor == null) {
            return completedFuture(null);
        }
        supervisor.webhook().shortenGrace(grace);
        return supervisor.use(null);
    }

    synchronized List<String> configured() {
        return List.copyOf(configured.keySet());
    }

    /** Of the accounts that are this node's, by id. */
    synchronized Map<String, Health> health() {
        Map<String, Health> health = new TreeMap<>();
        Maps.filterKeys(held, configured::containsKey).forEach((id, supervisor) -> health.put(id, supervisor.health()));
        return health;
    }

    synchronized boolean hasWebhook(String id) {
        return withWebhook.contains(id);
    }

    /** Empty unless the account is this node's. */
    synchronized Optional<Webhook> webhook(String id) {
        return Optional.ofNullable(held.get(id)).map(Supervisor::webhook);
    }

    synchronized CompletableFuture<Void> settled(Set<String> ids) {
        return Futures.allOf(ids.stream().filter(lastChanges::containsKey).map(lastChanges::get));
    }

    synchronized CompletableFuture<Void> stop() {
        closed = true;
        CompletableFuture<Void> stopped = Futures.allOf(held.values().stream().map(supervisor -> supervisor.use(null)));
        configured.values().forEach(channel -> channel.pin().close());
        return stopped;
    }

    record Services(
            ChannelIntake intake,
            Outcomes outcomes,
            ChannelConnections connections,
            Deadlines deadlines,
            Timekeeper time,
            Threads threads,
            EventStream events,
            Store store,
            Masking masking) {
        @Inject
        Services {}
    }
}
