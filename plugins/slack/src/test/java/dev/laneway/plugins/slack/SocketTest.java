package dev.laneway.plugins.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.laneway.plugins.slack.fake.Answer;
import dev.laneway.plugins.slack.fake.Call;
import dev.laneway.sdk.channel.Health;
import dev.laneway.testkit.Fault;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.java_websocket.WebSocket;
import org.junit.jupiter.api.Test;

class SocketTest extends SlackFixture {
    @Test
    void aSocketWhosePongsStopIsReportedClosedAndReplaced() throws Exception {
        channel = new SlackChannel(config(slack), Duration.ofSeconds(2));
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        WebSocket first = slack.sockets().open().getFirst();
        slack.sockets().goSilent();
        slack.direct(USER).send("meanwhile");

        engine.awaitHealth(Health.Healthy.class);
        await(first::isClosed);
        assertThat(allTexts()).containsExactly("meanwhile");
        assertThat(engine.health().getFirst()).isInstanceOf(Health.Degraded.class);
        assertThat(slack.sockets().opened()).isEqualTo(2);
        assertThat(slack.sockets().open()).hasSize(1);
    }

    @Test
    void aSocketThatSlackWillEndIsReplacedFirst() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        Fault<Call, Answer> asking = slack.on("apps.connections.open").hold();
        slack.sockets().disconnect("warning");
        asking.awaitHit();
        slack.direct(USER).send("meanwhile");
        assertThat(slack.sockets().open()).hasSize(1);
        asking.release();

        await(() -> slack.sockets().opened() == 2 && slack.sockets().open().size() == 1);
        assertThat(allTexts()).containsExactly("meanwhile");
        assertThat(engine.health()).isEmpty();
    }

    @Test
    void aSocketThatCannotBeReplacedIsLeftToTheEngine() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        slack.on("apps.connections.open").answer(Answer.rateLimited(1));
        slack.sockets().open().getFirst().close();

        assertThat(engine.awaitHealth(Health.Disconnected.class).detail()).contains("429");
    }

    @Test
    void socketModeThatIsSwitchedOffIsForTheOperator() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        slack.sockets().disconnect("link_disabled");

        assertThat(engine.awaitHealth(Health.Failed.class).detail()).contains("Socket Mode");
    }

    @Test
    void anEventThatCannotBeStoredIsReportedAndComesAgain() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        engine.inbox().failPuts(true);
        slack.direct(USER).send("hello");
        engine.awaitHealth(Health.Degraded.class);
        engine.inbox().failPuts(false);
        slack.sockets().retry();

        engine.awaitHealth(Health.Healthy.class);
        assertThat(allTexts()).containsExactly("hello");
    }

    @Test
    void aStopLeavesNoSocketAndNoThreadOfSlacksClient() throws Exception {
        engine.start(channel);
        await(() -> slack.sockets().opened() == 1);
        engine.stop(channel);

        await(() -> slack.sockets().open().isEmpty());
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .noneMatch(thread -> thread.getName()
                                .matches("(?i).*(slack|socket-mode|WebSocketConnect|connectionLost).*")));
    }
}
