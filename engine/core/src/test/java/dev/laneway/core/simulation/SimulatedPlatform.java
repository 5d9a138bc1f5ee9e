package dev.laneway.core.simulation;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.EditingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;

/**
 * One account's platform, as all nodes share it. It is slow now and then, asks to wait, and loses confirmations. A pushed
 * event is {@code <chat> <id>}, and its text is its id.
 */
final class SimulatedPlatform {
    static final int MAX_LENGTH = 200;
    static final String MARK = "(possible repeat)\n";
    static final String DRAFT = "draft";

    /** What each chat shows of the replies, in the order in which it came. */
    final Map<String, List<String>> shown = new ConcurrentHashMap<>();

    private final VirtualTime time;
    private final Random chance;
    private final Predicate<String> isCutOff;
    private final List<String> faults;
    private final Set<String> connected = ConcurrentHashMap.newKeySet();
    private final Set<String> edited = ConcurrentHashMap.newKeySet();

    SimulatedPlatform(VirtualTime time, Random chance, Predicate<String> isCutOff, List<String> faults) {
        this.time = time;
        this.chance = chance;
        this.isCutOff = isCutOff;
        this.faults = faults;
    }

    ChannelAdapter adapterOn(String node) {
        return new Adapter(node);
    }

    private final class Adapter implements InboxChannel, WebhookChannel, EditingChannel {
        private final String node;
        private volatile ChannelContext context;

        Adapter(String node) {
            this.node = node;
        }

        @Override
        public void start(ChannelContext started) {
            if (!connected.stream().allMatch(isCutOff)) {
                faults.add(node + " connected beside " + connected);
            }
            connected.add(node);
            context = started;
        }

        @Override
        public void stop() {
            connected.remove(node);
        }

        @Override
        public WebhookResponse handle(WebhookRequest request) throws IOException, InterruptedException {
            String[] event = request.text().split(" ", 2);
            context.inbox().put(event[0], event[1]);
            return WebhookResponse.ok();
        }

        @Override
        public List<ChannelEvent> parse(InboxEvent event) {
            return List.of(InboundMessage.direct(event.payload(), event.chat(), Sender.of(event.chat()))
                    .text(event.payload())
                    .build());
        }

        @Override
        public SendResult send(OutboundMessage message) throws InterruptedException {
            checkOwner(message);
            int roll = chance.nextInt(100);
            if (roll < 10) {
                return new SendResult.RetryAfter(Duration.ofSeconds(roll), "slow down");
            }
            show(message);
            if (roll < 35) {
                CountDownLatch confirmed = new CountDownLatch(1);
                time.after(roll * 100L, confirmed::countDown);
                confirmed.await();
            }
            return roll < 15 ? new SendResult.Unknown("no answer") : new SendResult.Sent("id");
        }

        /** An edit that is repeated changes nothing. */
        @Override
        public SendResult edit(String messageId, OutboundMessage message) {
            checkOwner(message);
            if (edited.add(message.text())) {
                show(message);
            }
            return new SendResult.Sent(messageId);
        }

        private void show(OutboundMessage message) {
            if (!message.text().equals(DRAFT)) {
                shown.computeIfAbsent(message.route().chat(), chat -> new CopyOnWriteArrayList<>())
                        .add(message.text());
            }
        }

        private void checkOwner(OutboundMessage message) {
            if (isCutOff.test(node) || !connected.contains(node)) {
                faults.add(node + " sent " + message.text() + " without having the account");
            }
        }

        @Override
        public Duration editInterval(Route route) {
            return Duration.ofSeconds(1);
        }

        @Override
        public int maxTextLength() {
            return MAX_LENGTH;
        }
    }
}
