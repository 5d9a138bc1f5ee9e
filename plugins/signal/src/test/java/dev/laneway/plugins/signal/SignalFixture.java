package dev.laneway.plugins.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.signal.fake.FakeSignalCli;
import dev.laneway.sdk.channel.InboundMessage;
import dev.laneway.testkit.FakeChannelContext;
import dev.laneway.testkit.PluginConfigs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A channel on a fake, which it must never make refuse a request. */
abstract class SignalFixture {
    static final int USER = 1;
    static final String CHAT = FakeSignalCli.uuid(USER);

    final FakeChannelContext context = new FakeChannelContext();
    FakeSignalCli signal;
    SignalChannel channel;

    static SignalChannel channel(String command, String account) {
        return new SignalChannel(PluginConfigs.of("channels.signal", Map.of("command", command, "account", account)));
    }

    @BeforeEach
    void createChannel() throws IOException {
        signal = new FakeSignalCli();
        channel = channel(signal.command(), FakeSignalCli.ACCOUNT);
    }

    @AfterEach
    void stopChannel() throws Exception {
        context.stop(channel);
        signal.close();
        assertThat(signal.refusals()).isEmpty();
        assertThat(context.inbox().setAside()).isEmpty();
    }

    void start() throws Exception {
        context.start(channel);
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(signal::isSubscribed);
    }

    List<String> awaitTexts(int count) throws InterruptedException {
        return context.awaitAccepted(count).stream().map(InboundMessage::text).toList();
    }
}
