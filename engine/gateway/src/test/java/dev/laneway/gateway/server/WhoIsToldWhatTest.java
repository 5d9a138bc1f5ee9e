package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class WhoIsToldWhatTest {
    private static final String DETAIL = "the script says so";

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
    }

    @Test
    void theDetailOfAClientsFailureReachesTheAdminAlone() {
        TestClient admin = gateway.admin();
        TestClient ana = gateway.client("ana");
        ana.send("s", "fail");
        JsonNode ending = ana.ending("fail");
        ana.send("s", "fail");
        ana.call("chat.history", "sessionKey", "s");

        assertThat(ending.path("errorMessage").asString())
                .contains("message " + ana.state("fail", "failed").path("number"));
        assertThat(ana.frames().toString()).doesNotContain(DETAIL);
        assertThat(admin.ending("fail").path("errorMessage").asString()).isEqualTo(DETAIL);
        assertThat(admin.call("chat.history", "sessionKey", "webchat:ana:s").toString())
                .contains(DETAIL);
    }

    @Test
    void anAdminsFailureInAClientsSessionShowsThatClientNoDetail() {
        TestClient ana = gateway.client("ana");
        gateway.admin().send("webchat:ana:s", "fail");
        ana.ending("fail");
        ana.call("chat.history", "sessionKey", "s");

        assertThat(ana.frames().toString()).doesNotContain(DETAIL);
    }

    @Test
    void aClientHearsOfAnOutageWithoutTheProvidersWords() {
        TestClient ana = gateway.client("ana");
        gateway.agent.release("outage");
        ana.send("s", "outage");
        ana.event("session.notice", notice -> true);
        ana.event("chat", chat -> TestClient.textOf(chat).startsWith("Waiting: "));

        assertThat(ana.frames().toString()).doesNotContain("overloaded");
    }

    @Test
    void aClientIsNotToldWhatIsWrongWithTheStore() {
        TestClient ana = gateway.client("ana");
        gateway.diskFull = true;

        assertThat(ana.refusal("chat.send", "sessionKey", "s", "message", "a", "idempotencyKey", "a")
                        .toString())
                .contains("Try again")
                .doesNotContain("disk");
        gateway.diskFull = false;
    }

    @Test
    void anAnswerThatHoldsTheAdminsTokenIsMasked() {
        TestClient ana = gateway.client("ana");
        ana.call(
                "chat.send",
                "sessionKey",
                "s",
                "message",
                gateway.running().tokens().local(),
                "idempotencyKey",
                "a");

        assertThat(TestClient.textOf(ana.ending("a"))).isEqualTo("re: ***");
    }
}
