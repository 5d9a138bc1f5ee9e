package dev.laneway.gateway.server;

import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import dev.laneway.sdk.channel.WebhookChannel;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.sdk.channel.WebhookResponse;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** A webhook that answers 200: at once, or after {@link #release} if its query has {@code hold}. */
final class HeldHook implements WebhookChannel {
    final Semaphore held = new Semaphore(0);
    final CountDownLatch release = new CountDownLatch(1);

    @Override
    public WebhookResponse handle(WebhookRequest request) throws InterruptedException {
        if (request.query("hold").isPresent()) {
            held.release();
            release.await();
        }
        return WebhookResponse.ok();
    }

    @Override
    public Duration webhookTimeLimit() {
        return Duration.ofMinutes(2);
    }

    @Override
    public void start(ChannelContext context) {}

    @Override
    public SendResult send(OutboundMessage message) {
        return new SendResult.Sent("");
    }

    @Override
    public void stop() {}
}
