package dev.laneway.plugins.signal;

import dev.laneway.jsonrpc.JsonRpcChild;
import dev.laneway.sdk.channel.Backoff;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.Receiver;
import dev.laneway.sdk.process.LineProtocol;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Stores what arrives, at once. signal-cli confirms a message to the server before it hands it over, so whenever the inbox
 * cannot take more, the subscription ends and the server keeps the rest.
 */
final class Intake {
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);
    private static final Duration UNSUBSCRIBE_LIMIT = Duration.ofSeconds(10);

    private final JsonRpcChild cli;
    private final Arrivals arrivals;
    private final ChannelContext context;
    private final Duration pingInterval;
    private final Receiver receiver = new Receiver();
    private final Backoff backoff = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(5));

    // For one thread at a time: the receiver's while that runs.
    private final List<InboxEvent> unstored;
    private @Nullable CompletableFuture<JsonNode> subscription;

    Intake(
            JsonRpcChild cli,
            Arrivals arrivals,
            List<InboxEvent> unstored,
            ChannelContext context,
            Duration pingInterval) {
        this.cli = cli;
        this.arrivals = arrivals;
        this.unstored = unstored;
        this.context = context;
        this.pingInterval = pingInterval;
    }

    void start() {
        receiver.start(context, this::step);
    }

    /** Ends the process, and stores all that it has written. */
    void stop() throws InterruptedException {
        try (cli) {
            receiver.stop();
            unsubscribe();
        } catch (IOException lost) {
            LOG.debug("The subscription did not end cleanly", lost);
        }
        arrivals.moveTo(unstored, Duration.ZERO);
        try {
            store();
        } catch (IOException e) {
            LOG.error(
                    "{} Signal messages could not be stored, and are lost unless this channel connects again: {}",
                    unstored.size(),
                    e.getMessage());
        }
    }

    private void step() throws IOException, InterruptedException {
        if (unstored.isEmpty() && subscription == null) {
            subscribe();
        }
        arrivals.moveTo(unstored, unstored.isEmpty() ? pingInterval : Duration.ZERO);
        if (unstored.isEmpty()) {
            var unused = cli.request("version", Map.of(), pingInterval);
            return;
        }
        try {
            store();
        } catch (IOException full) {
            context.report(new Health.Degraded("Receiving has paused. " + full.getMessage()));
            unsubscribe();
            backoff.pause();
            return;
        }
        if (subscription == null) {
            backoff.reset();
            context.report(new Health.Healthy());
        }
    }

    /** Messages may come before the answer, so this does not wait for it. */
    private void subscribe() {
        subscription = cli.request("subscribeReceive", Map.of(), SignalBot.CALL_LIMIT)
                .whenComplete((number, failure) -> {
                    if (failure != null) {
                        cli.abandon("it would not receive: " + failure.getMessage());
                    }
                });
    }

    private void unsubscribe() throws IOException, InterruptedException {
        if (subscription != null) {
            Map<String, JsonNode> number = Map.of("subscription", LineProtocol.await(subscription));
            subscription = null;
            cli.call("unsubscribeReceive", number, UNSUBSCRIBE_LIMIT);
        }
    }

    /** A chat that has used up its share of the inbox must not keep the others' messages out. */
    private void store() throws IOException, InterruptedException {
        if (unstored.isEmpty()) {
            return;
        }
        try {
            context.inbox().put(List.copyOf(unstored));
            unstored.clear();
        } catch (IOException refused) {
            Map<String, List<InboxEvent>> byChat = unstored.stream().collect(Collectors.groupingBy(InboxEvent::chat));
            for (List<InboxEvent> ofOneChat : byChat.values()) {
                try {
                    context.inbox().put(ofOneChat);
                    unstored.removeIf(
                            event -> event.chat().equals(ofOneChat.getFirst().chat()));
                } catch (IOException again) {
                    LOG.debug("A chat's messages are not stored yet", again);
                }
            }
            if (!unstored.isEmpty()) {
                throw refused;
            }
        }
    }
}
