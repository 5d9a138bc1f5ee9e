package dev.laneway.plugins.llm;

import static dev.laneway.plugins.llm.real.TinyModel.ANSWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.laneway.plugins.llm.fake.ModelRequest;
import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.real.RealServer;
import dev.laneway.plugins.llm.real.Relay;
import dev.laneway.plugins.llm.real.TinyModel;
import dev.laneway.testkit.FakeTurn;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The main job against a real server, in one of its dialects. */
@Tag("e2e")
abstract class OnRealServer {
    @RegisterExtension
    final Rig rig = new Rig();

    Relay relay;

    abstract RealServer server();

    abstract Protocol protocol();

    @BeforeEach
    void connect() throws IOException {
        relay = new Relay(server());
        rig.use(protocol()).set("baseUrl", relay.baseUrl()).set("model", RealServer.MODEL);
    }

    @AfterEach
    void disconnect() {
        relay.close();
    }

    @Test
    void answersAndRemembersAcrossARestart() throws Exception {
        assertThat(rig.ask("Grüße 👋")).isEqualTo(ANSWER);
        rig.stop();

        assertThat(rig.ask("again")).isEqualTo(ANSWER);
        assertThat(lastRequest().protocol()).isEqualTo(protocol());
        assertThat(lastRequest().transcript()).containsExactly("user: Grüße 👋", "assistant: " + ANSWER, "user: again");
        assertThat(relay.calls()).extracting(Relay.Call::status).containsExactly(200, 200);
    }

    @Test
    void reportsTheTokensThatTheServerHasCounted() throws Exception {
        FakeTurn turn = rig.start("hello");
        turn.awaitAnswer();

        assertThat(turn.tokens().input()).isGreaterThan(turn.tokens().output());
        assertThat(turn.tokens().output()).isPositive();
    }

    @Test
    void callsARealToolAndTakesASteerAfterIt() throws Exception {
        rig.set("mcpServers.everything", RealServer.everything());
        relay.hold();
        FakeTurn turn = rig.start(TinyModel.CALL_ECHO);
        await().atMost(Duration.ofMinutes(2)).until(() -> !relay.calls().isEmpty());
        turn.inbox().offer("and this");
        relay.release();

        assertThat(turn.awaitAnswer()).isEqualTo(ANSWER);
        assertThat(turn.inbox().confirmed()).hasSize(1);
        assertThat(lastRequest().transcript()).endsWith("tool: Echo: hi", "user: and this");
        assertThat(relay.calls()).extracting(Relay.Call::status).containsExactly(200, 200);
    }

    @Test
    void aModelThatNeverStopsIsCutAtTheLimitAndTheReaderIsTold() throws Exception {
        assertThat(rig.set("maxOutputTokens", 20).ask(TinyModel.NEVER_STOP)).contains("on on on", "cut off");
    }

    /** Tells 1,000 bytes a turn until a summary has been asked for, and twice more. */
    void outgrowTheWindowAndGoOn() throws Exception {
        for (int number = 0;
                relay.calls().stream()
                        .noneMatch(
                                call -> call.status() == 200 && call.request().asksForSummary());
                number++) {
            assertThat(number).as("turns without a summary").isLessThan(60);
            assertThat(rig.ask("fact " + number + " word".repeat(200))).isEqualTo(ANSWER);
        }
        assertThat(rig.ask("one more")).isEqualTo(ANSWER);
        assertThat(rig.ask("and another")).isEqualTo(ANSWER);

        assertThat(lastRequest().transcript().getFirst()).contains(ANSWER).doesNotContain("fact 0");
        assertThat(lastRequest().transcript()).endsWith("assistant: " + ANSWER, "user: and another");
    }

    ModelRequest lastRequest() {
        return relay.calls().getLast().request();
    }
}
