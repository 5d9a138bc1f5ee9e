package dev.laneway.core.scenario;

import dev.laneway.core.time.VirtualTime;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A channel with an inbox and a webhook. An event's payload is {@code <id> <text>}, and its chat is its sender. */
class PushingChannel extends RecordingChannel implements InboxChannel, WebhookChannel {
    /** The text of each event that it was asked to parse. */
    final List<String> parsed = new CopyOnWriteArrayList<>();

    /** By text: what else the parse of that event does. */
    final Map<String, Extra> extras = new ConcurrentHashMap<>();

    /** By text: what that event holds in place of a message. */
    final Map<String, List<ChannelEvent>> others = new ConcurrentHashMap<>();

    volatile Hook hook = request -> {
        put("user", request.text());
        return WebhookResponse.ok();
    };

    private final AtomicInteger ids = new AtomicInteger();

    PushingChannel(VirtualTime time) {
        super(time);
    }

    InboxEvent event(String chat, String text) {
        return new InboxEvent(chat, "e" + ids.incrementAndGet() + " " + text);
    }

    void put(String chat, String... texts) throws IOException, InterruptedException {
        context.inbox().put(Stream.of(texts).map(text -> event(chat, text)).toList());
    }

    /** The parse of this event waits until the result is counted down. */
    CountDownLatch hold(String text) {
        CountDownLatch gate = new CountDownLatch(1);
        extras.put(text, message -> gate.await());
        return gate;
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws Exception {
        String[] parts = event.payload().split(" ", 2);
        parsed.add(parts[1]);
        if (others.containsKey(parts[1])) {
            return others.get(parts[1]);
        }
        InboundMessage.Builder message = InboundMessage.direct(parts[0], event.chat(), Sender.of(event.chat()))
                .text(parts[1]);
        extras.getOrDefault(parts[1], nothing -> {}).apply(message);
        return List.of(message.build());
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws Exception {
        return hook.answer(request);
    }

    @Override
    public int maxBodyBytes() {
        return 100;
    }

    interface Extra {
        void apply(InboundMessage.Builder message) throws Exception;
    }

    interface Hook {
        WebhookResponse answer(WebhookRequest request) throws Exception;
    }
}
