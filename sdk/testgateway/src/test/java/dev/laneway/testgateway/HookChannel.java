package dev.laneway.testgateway;

import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ButtonChannel;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.ChannelEvent;
import dev.laneway.sdk.channel.FileSendingChannel;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.InboxChannel;
import dev.laneway.sdk.channel.InboxEvent;
import dev.laneway.sdk.channel.OutboundFile;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A channel whose platform posts {@code <chat> <text>}. The text is also the message's id. */
class HookChannel implements WebhookChannel, InboxChannel, FileSendingChannel, ButtonChannel {
    static final String ID = "hook";

    final List<String> shown = new CopyOnWriteArrayList<>();
    private volatile ChannelContext context;

    static WebhookRequest post(String body) {
        return WebhookRequest.builder("POST").body(body).build();
    }

    TestGateway startIn(TestGatewayBuilder gateway) {
        return gateway.channel(ID, this)
                .config("{ channels: { hook: { allowFrom: ['*'] } } }")
                .start();
    }

    @Override
    public void start(ChannelContext started) {
        context = started;
    }

    @Override
    public WebhookResponse handle(WebhookRequest request) throws Exception {
        String[] parts = request.text().split(" ", 2);
        context.inbox().put(parts[0], parts[1]);
        return WebhookResponse.ok();
    }

    @Override
    public List<ChannelEvent> parse(InboxEvent event) throws Exception {
        return List.of(InboundMessage.direct(event.payload(), event.chat(), Sender.of(event.chat()))
                .text(event.payload())
                .build());
    }

    @Override
    public SendResult send(OutboundMessage message) {
        shown.add(message.text());
        return new SendResult.Sent("");
    }

    @Override
    public SendResult sendFile(OutboundFile file) {
        shown.add("file " + file.file().name());
        return new SendResult.Sent("");
    }

    @Override
    public int maxButtons() {
        return 3;
    }

    @Override
    public void stop() {}
}
