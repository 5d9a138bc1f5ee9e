package dev.laneway.gateway.web;

import com.microsoft.playwright.Locator;
import dev.laneway.core.LanewayBuilder;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.channel.ChannelAdapter;
import dev.laneway.sdk.channel.ChannelContext;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.SendResult;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** The live view of a gateway with one channel, {@code pager}. */
abstract class LivePageTest extends PageTest {
    static final String OPEN_PAGER = "channels: { pager: { allowFrom: ['*'] } },";
    static final String ONE_SLOT = "agents: { defaults: { maxConcurrent: 1 } },";
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    final Pager pager = new Pager();

    @Override
    LanewayBuilder extend(LanewayBuilder engine) {
        return super.extend(engine).channel("pager", pager);
    }

    void open(String tab, String settings) {
        serve(settings);
        open(tab);
    }

    void open(String tab) {
        openAs(ServedGateway.ADMIN_TOKEN);
        button("Live view").click();
        show(tab);
    }

    void show(String tab) {
        having("#tabs a", tab).click();
    }

    /** Presses a button, and lets the lists move on. */
    void press(String name) {
        button(name).click();
        if (!name.contains("…")) {
            page.keyboard().press("Shift");
        }
    }

    Locator toast() {
        return page.locator("#toast");
    }

    /** A channel that delivers, or refuses every reply. */
    static final class Pager implements ChannelAdapter {
        final CompletableFuture<ChannelContext> context = new CompletableFuture<>();
        final List<String> delivered = new CopyOnWriteArrayList<>();
        volatile boolean refuses;

        void hear(String id, String name, String text) throws InterruptedException {
            context.join()
                    .receive(InboundMessage.direct(UUID.randomUUID().toString(), id, new Sender(id, name))
                            .text(text)
                            .build());
        }

        @Override
        public void start(ChannelContext started) {
            context.complete(started);
        }

        @Override
        public SendResult send(OutboundMessage message) {
            if (refuses) {
                return new SendResult.Refused("The chat is closed");
            }
            delivered.add(message.text());
            return new SendResult.Sent("1");
        }

        @Override
        public void stop() {}
    }
}
