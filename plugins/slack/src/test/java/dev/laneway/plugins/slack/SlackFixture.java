package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.typesafe.config.Config;
import dev.laneway.plugins.slack.fake.FakeSlack;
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

/** A channel on a fake Slack. After every test, neither the log, at any level, nor a report may hold a token. */
abstract class SlackFixture {
    static final String USER = "U4711";
    static final String DIRECT = FakeSlack.directChannel(USER);
    static final String BOT = "<@" + FakeSlack.BOT + ">";

    final FakeChannelContext engine = new FakeChannelContext();
    final LogCapture log = new LogCapture();
    FakeSlack slack;
    SlackChannel channel;

    static Config config(String apiUrl, String botToken, String appToken) {
        return PluginConfigs.of("channels.slack", Map.of("botToken", botToken, "appToken", appToken, "apiUrl", apiUrl));
    }

    static Config config(FakeSlack slack) {
        return config(slack.apiUrl(), FakeSlack.BOT_TOKEN, FakeSlack.APP_TOKEN);
    }

    static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    static OutboundMessage.Builder answer(InboundMessage question, String text) {
        return OutboundMessage.builder(question.route("slack"), text, "key");
    }

    @BeforeEach
    void createChannel() throws IOException {
        // It would log each frame byte by byte.
        ((Logger) LoggerFactory.getLogger("org.java_websocket")).setLevel(Level.WARN);
        slack = new FakeSlack();
        channel = new SlackChannel(config(slack));
    }

    @AfterEach
    void stopAndLookForTheTokens() throws Exception {
        engine.stop(channel);
        slack.close();
        log.close();
        assertThat(log.text() + " " + engine.health()).doesNotContain(FakeSlack.BOT_TOKEN, FakeSlack.APP_TOKEN);
        assertThat(engine.inbox().stored().toString()).doesNotContain("secret");
    }

    InboundMessage awaitMessage(int number) throws InterruptedException {
        return engine.awaitAccepted(number).get(number - 1);
    }

    /** The texts that were accepted, once every event so far has been handled. */
    List<String> allTexts() {
        await(() -> slack.sockets().unacknowledged() == 0
                && engine.inbox().waiting().isEmpty());
        assertThat(engine.inbox().setAside()).isEmpty();
        return engine.accepted().stream().map(InboundMessage::text).toList();
    }
}
