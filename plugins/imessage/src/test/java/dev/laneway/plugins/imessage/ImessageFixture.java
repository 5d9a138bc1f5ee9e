package dev.laneway.plugins.imessage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.imessage.fake.FakeImsg;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.testkit.FakeChannelContext;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A channel on a fake, which it must never make refuse a request. */
abstract class ImessageFixture {
    static final int USER = 1;
    static final String CHAT = FakeImsg.chatWith(FakeImsg.number(USER));
    static final Duration POLL = Duration.ofMillis(10);

    final FakeChannelContext context = new FakeChannelContext();
    FakeImsg imsg;
    ImessageChannel channel;

    static ImessageChannel channel(String command) {
        return new ImessageChannel(new ImessageSettings(command, "Laneway", POLL, Duration.ofMinutes(1)));
    }

    static OutboundMessage.Builder message(String chat, String text) {
        return OutboundMessage.builder(Route.of("imessage", chat), text, "key-" + text.length());
    }

    @BeforeEach
    void createChannel() throws IOException {
        imsg = new FakeImsg();
        channel = channel(imsg.command());
    }

    @AfterEach
    void stopChannel() throws Exception {
        context.stop(channel);
        imsg.close();
        assertThat(imsg.refusals()).isEmpty();
        assertThat(context.inbox().setAside()).isEmpty();
    }

    /** Every text that the engine was offered, once all rows are read and handled. */
    List<String> offered() throws InterruptedException {
        await().pollInterval(POLL).atMost(Duration.ofMinutes(1)).until(() -> imsg.unread() == 0);
        context.awaitUntil("an empty inbox", it -> it.inbox().waiting().isEmpty());
        return context.offers().stream().map(offer -> offer.message().text()).toList();
    }
}
