package dev.laneway.core.internal.channel;

import static java.util.Objects.requireNonNull;

import dev.laneway.core.internal.commit.Commits;
import dev.laneway.core.internal.delivery.ChannelConnections;
import dev.laneway.core.internal.delivery.Outbox;
import dev.laneway.core.internal.event.EventStream;
import dev.laneway.core.internal.extension.Masking;
import dev.laneway.core.internal.inbox.Inboxes;
import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.time.Deadlines;
import dev.laneway.core.store.Store;
import dev.laneway.core.time.Threads;
import dev.laneway.core.time.Timekeeper;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The configured channels, as their jars come and go. One that fails disturbs no other. */
@Singleton
public final class Channels {
    private final Extensions extensions;
    private final Services services;
    private final Map<String, Supervisor> supervisors = new HashMap<>();
    private final Set<String> present = new TreeSet<>();
    private final Map<String, CompletableFuture<Void>> lastChanges = new HashMap<>();
    private boolean closed;

    @Inject
    Channels(Extensions extensions, Services services) {
        this.extensions = extensions;
        this.services = services;
    }

    /** Connects each channel, in the background. */
    public void start() {
        extensions.watchChannels(new Extensions.ChannelWatcher() {
            @Override
            public void added(Extension<ChannelAdapter> channel) {
                use(channel.id(), channel);
            }

            @Override
            public void removed(String id) {
                use(id, null);
            }
        });
    }

    /** By channel id. */
    public synchronized Map<String, Health> health() {
        Map<String, Health> health = new LinkedHashMap<>();
        present.forEach(id -> health.put(id, requireNonNull(supervisors.get(id)).health()));
        return health;
    }

    /** Empty if the channel has no webhook. */
    public OptionalInt webhookBodyLimit(String id) {
        return webhookOf(id).map(hook -> OptionalInt.of(hook.maxBodyBytes())).orElse(OptionalInt.empty());
    }

    public WebhookResponse webhook(String id, WebhookRequest request) throws InterruptedException {
        Optional<Webhook> hook = webhookOf(id);
        return hook.isPresent() ? hook.get().handle(request) : Webhook.NOT_FOUND;
    }

    private synchronized Optional<Webhook> webhookOf(String id) {
        return Optional.ofNullable(supervisors.get(id)).flatMap(Supervisor::webhook);
    }

    /** Completes once these channels have been stopped or started as they were last told to. */
    public synchronized CompletableFuture<Void> settled(Set<String> ids) {
        return CompletableFuture.allOf(ids.stream()
                .filter(lastChanges::containsKey)
                .map(lastChanges::get)
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Completes once every channel has stopped. */
    public synchronized CompletableFuture<Void> stop() {
        closed = true;
        return CompletableFuture.allOf(supervisors.values().stream()
                .map(supervisor -> supervisor.use(null))
                .toArray(CompletableFuture<?>[]::new));
    }

    private synchronized void use(String id, @Nullable Extension<ChannelAdapter> channel) {
        if (closed) {
            return;
        }
        if (channel == null) {
            present.remove(id);
        } else {
            present.add(id);
        }
        lastChanges.put(
                id,
                supervisors
                        .computeIfAbsent(id, key -> new Supervisor(id, services))
                        .use(channel));
    }

    record Services(
            ChannelIntake intake,
            Inboxes inboxes,
            Outcomes outcomes,
            Outbox outbox,
            ChannelConnections connections,
            Deadlines deadlines,
            Timekeeper time,
            Threads threads,
            EventStream events,
            Store store,
            Commits commits,
            Masking masking) {
        @Inject
        Services {}
    }
}
