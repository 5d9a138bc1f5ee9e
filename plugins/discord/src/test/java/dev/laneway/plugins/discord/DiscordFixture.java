package dev.laneway.plugins.discord;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import dev.laneway.plugins.discord.fake.FakeDiscord;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.sdk.channel.OutboundMessage;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.LogCapture;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.slf4j.LoggerFactory;

/** A channel on a fake Discord. After every test, neither the log, at any level, nor a report may hold the token. */
abstract class DiscordFixture {
    static final String USER = "4711";
    static final String DIRECT = FakeDiscord.directChannel(USER);
    static final String THREAD = "800000000000000055";
    static final String BOT = "<@" + FakeDiscord.BOT_ID + ">";

    final FakeChannelContext engine = new FakeChannelContext();
    final LogCapture log = new LogCapture();
    FakeDiscord discord;
    DiscordChannel channel;

    static Config config(FakeDiscord discord, String token) {
        return PluginConfigs.of("channels.discord", Map.of("botToken", token, "apiUrl", discord.apiUrl()));
    }

    /** A channel that may open sessions without a pause. */
    static DiscordChannel channel(FakeDiscord discord) {
        return channel(discord, Duration.ZERO);
    }

    static DiscordChannel channel(FakeDiscord discord, Duration sessionGap) {
        return new DiscordChannel(config(discord, FakeDiscord.TOKEN)
                .withValue("sessionGapMs", ConfigValueFactory.fromAnyRef(sessionGap.toMillis())));
    }

    static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    static OutboundMessage answer(InboundMessage question, String text, String key) {
        return OutboundMessage.builder(question.route("discord"), text, key)
                .inReplyTo(question.id())
                .build();
    }

    @BeforeEach
    void createChannel() throws IOException {
        // The fake's side of the socket, which sees the token by design.
        ((Logger) LoggerFactory.getLogger("org.java_websocket")).setLevel(Level.WARN);
        discord = new FakeDiscord();
        channel = channel(discord);
    }

    @AfterEach
    void stopAndLookForTheToken() throws Exception {
        engine.stop(channel);
        discord.close();
        log.close();
        assertThat(log.text() + " " + engine.health()).doesNotContain(FakeDiscord.TOKEN);
    }

    InboundMessage awaitMessage(int number) throws InterruptedException {
        return engine.awaitAccepted(number).get(number - 1);
    }

    List<String> awaitTexts(int count) throws InterruptedException {
        return engine.awaitAccepted(count).stream().map(InboundMessage::text).toList();
    }

    void startAnew() throws Exception {
        channel = channel(discord);
        engine.start(channel);
    }
}
