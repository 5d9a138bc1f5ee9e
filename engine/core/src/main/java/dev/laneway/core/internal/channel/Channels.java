package dev.laneway.core.internal.channel;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.laneway.core.internal.plugin.Extension;
import dev.laneway.core.internal.plugin.Extensions;
import dev.laneway.core.internal.remote.Peers;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The configured channels, on whichever node each is connected. */
@Singleton
public final class Channels {
    private static final Health NOWHERE = new Health.Degraded("no node that answers has connected it");

    private final Extensions extensions;
    private final Supervisors supervisors;
    private final Peers peers;
    private final Optional<AccountHost> host;
    private final Optional<WebhookRelay> relay;

    @Inject
    Channels(
            Extensions extensions,
            Supervisors supervisors,
            Peers peers,
            Provider<AccountHost> host,
            Provider<WebhookRelay> relay) {
        this.extensions = extensions;
        this.supervisors = supervisors;
        this.peers = peers;
        this.host = peers.isCluster() ? Optional.of(host.get()) : Optional.empty();
        this.relay = peers.isCluster() ? Optional.of(relay.get()) : Optional.empty();
        if (peers.isCluster()) {
            peers.serveNode(ChannelsOfNode.class, () -> completedFuture(supervisors.health()));
        }
    }

    /** Connects each channel, in the background. */
    public void start() {
        extensions.watchChannels(new Extensions.ChannelWatcher() {
            @Override
            public void added(Extension<ChannelAdapter> channel) {
                supervisors.configure(channel.id(), channel);
            }

            @Override
            public void removed(String id) {
                supervisors.configure(id, null);
            }
        });
    }

    /** By channel id. It waits a moment for the other nodes, if they have any. */
    public Map<String, Health> health() {
        Map<String, Health> health = supervisors.health();
        List<String> configured = supervisors.configured();
        if (peers.isCluster() && !health.keySet().containsAll(configured)) {
            peers.askOthers(ChannelsOfNode.class, ChannelsOfNode::health)
                    .join()
                    .values()
                    .forEach(ofNode -> ofNode.forEach(health::putIfAbsent));
            configured.forEach(id -> health.putIfAbsent(id, NOWHERE));
        }
        return health;
    }

    /** Empty if the channel has no webhook. */
    public OptionalInt webhookBodyLimit(String id) {
        return supervisors.hasWebhook(id)
                ? OptionalInt.of(supervisors
                        .webhook(id)
                        .map(Webhook::maxBodyBytes)
                        .orElseGet(() -> relay.orElseThrow().maxBodyBytes(id)))
                : OptionalInt.empty();
    }

    public WebhookResponse webhook(String id, WebhookRequest request) throws InterruptedException {
        if (!supervisors.hasWebhook(id)) {
            return Webhook.NOT_FOUND;
        }
        return relay.isPresent()
                ? relay.get().handle(id, request)
                : supervisors.webhook(id).orElseThrow().handle(request);
    }

    /** Completes once these channels have been stopped or started as they were last told to, if they are this node's. */
    public CompletableFuture<Void> settled(Set<String> ids) {
        return supervisors.settled(ids);
    }

    /** Completes once every channel has stopped. */
    public CompletableFuture<Void> stop() {
        return host.map(AccountHost::stop)
                .orElseGet(() -> completedFuture(null))
                .thenCompose(done -> supervisors.stop());
    }

    interface ChannelsOfNode {
        CompletableFuture<Map<String, Health>> health();
    }
}
