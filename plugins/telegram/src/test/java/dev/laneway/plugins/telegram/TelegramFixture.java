package dev.laneway.plugins.telegram;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.laneway.plugins.telegram.fake.FakeTelegram;
import dev.laneway.sdk.channel.Button;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.sdk.channel.WebhookRequest;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.LogCapture;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A channel on a fake Telegram. After every test, neither the log nor a health report may hold the token. */
abstract class TelegramFixture {
    static final long USER = 5_000_000_001L;
    static final long GROUP = -4711;
    static final long FORUM = -1_001_234_567_890L;
    static final String WEBHOOK = "https://bot.example/hooks/telegram";

    final FakeChannelContext engine = new FakeChannelContext();
    final LogCapture log = new LogCapture();
    FakeTelegram telegram;
    volatile TelegramChannel channel;

    static TelegramChannel channel(String token, String apiUrl) {
        return new TelegramChannel(ConfigFactory.parseMap(Map.of("botToken", token, "apiUrl", apiUrl)));
    }

    static TelegramChannel channelWithWebhook(FakeTelegram telegram, String url) {
        return new TelegramChannel(ConfigFactory.parseMap(
                Map.of("botToken", FakeTelegram.TOKEN, "apiUrl", telegram.apiUrl(), "webhookUrl", url)));
    }

    static WebhookRequest request(Map<String, String> headers, String body) {
        WebhookRequest.Builder request = WebhookRequest.builder("POST").body(body);
        headers.forEach(request::header);
        return request.build();
    }

    static OutboundMessage question(InboundMessage asked) {
        return OutboundMessage.builder(asked.route("telegram"), "May I?", "key")
                .buttons(List.of(new Button("Approve", "/approve 7"), new Button("Deny", "/deny 7")))
                .build();
    }

    static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    @BeforeEach
    void createChannel() throws IOException {
        telegram = new FakeTelegram();
        channel = channel(FakeTelegram.TOKEN, telegram.apiUrl());
    }

    @AfterEach
    void stopAndLookForTheToken() throws Exception {
        engine.stop(channel);
        telegram.close();
        log.close();
        assertThat(log.text() + " " + engine.health()).doesNotContain(FakeTelegram.SECRET);
    }

    /** Starts the channel, and gives the one message that the engine then gets. */
    InboundMessage receiveOne() throws Exception {
        engine.start(channel);
        return receiveAll().getFirst();
    }

    List<InboundMessage> receiveAll() {
        await(() ->
                telegram.unconfirmedUpdates() == 0 && engine.inbox().waiting().isEmpty());
        return engine.accepted();
    }

    void restart() throws Exception {
        engine.stop(channel);
        channel = channel(FakeTelegram.TOKEN, telegram.apiUrl());
        engine.start(channel);
    }

    static OutboundMessage answer(InboundMessage question, String text) {
        return OutboundMessage.builder(question.route("telegram"), text, "key")
                .inReplyTo(question.id())
                .build();
    }
}
