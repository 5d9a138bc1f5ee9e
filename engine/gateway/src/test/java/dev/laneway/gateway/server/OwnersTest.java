package dev.laneway.gateway.server;

import static dev.laneway.gateway.server.TestClient.fields;
import static dev.laneway.gateway.server.TestClient.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnersTest {
    private static final String ANAS_DEMO = "agent:main:webchat:ana:demo";

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private TestClient ana;
    private TestClient admin;

    @BeforeEach
    void start(@TempDir Path home) {
        gateway.start(home);
        ana = gateway.client("ana");
        admin = gateway.admin();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ben", "admin"})
    void noKeyReachesAnotherOwnersSession(String name) {
        TestClient other = gateway.client(name);
        ana.hold("demo", "hold secret");
        admin.hold("demo", "hold secret too");

        for (String key : List.of(
                "demo",
                "agent:main:demo",
                ANAS_DEMO,
                "webchat:ana:demo",
                "../ana:demo",
                "agent:main:agent:main:demo")) {
            other.call("sessions.subscribe", "sessionKeys", List.of(key));
            assertThat(other.call("chat.history", "sessionKey", key).path("messages"))
                    .isEmpty();
            assertThat(other.call("sessions.describe", "key", key).has("session"))
                    .isFalse();
            assertThat(other.call("chat.abort", "sessionKey", key)
                            .path("aborted")
                            .asBoolean())
                    .isFalse();
            assertThat(other.call("chat.abort", "sessionKey", key, "runId", "hold secret")
                            .path("aborted")
                            .asBoolean())
                    .isFalse();
        }
        assertThat(other.call("sessions.list").path("sessions")).isEmpty();
        other.call("sessions.subscribe");
        gateway.agent.release("hold secret");
        assertThat(ana.ending("hold secret").path("outcome").asString()).isEqualTo("answered");
        other.send("demo", "mine");
        other.ending("mine");

        assertThat(other.frames()).noneMatch(frame -> frame.toString().contains("secret"));
        assertThat(ana.frames()).noneMatch(frame -> frame.toString().contains("secret too"));
    }

    @Test
    void aColonInANameDoesNotReachIntoAnotherOwnersKeys(@TempDir Path home) {
        gateway.running().close();
        gateway.start(home, "gateway.auth.clients { \"ana:x\".token = odd-token }", builder -> {});
        gateway.client("odd").hold("demo", "hold secret");

        assertThat(gateway.client("ana").call("sessions.list").path("sessions")).isEmpty();
    }

    @Test
    void twoOwnersMayUseTheSameKeyAndId() {
        TestClient ben = gateway.client("ben");

        assertThat(ana.send("demo", "same").path("status").asString()).isEqualTo("started");
        assertThat(ben.send("demo", "same").path("status").asString()).isEqualTo("started");
        assertThat(rows(admin.call("sessions.list").path("sessions"), "key"))
                .containsExactlyInAnyOrder(ANAS_DEMO, "agent:main:webchat:ben:demo");
    }

    @Test
    void theAdminSeesAndStopsAnybodysSession() {
        ana.hold("demo", "hold a");

        assertThat(admin.state("hold a", "running").path("sessionKey").asString())
                .isEqualTo(ANAS_DEMO);
        assertThat(admin.call("chat.history", "sessionKey", ANAS_DEMO)
                        .at("/inFlightRun/text")
                        .asString())
                .isEqualTo("so far");
        assertThat(admin.call("chat.abort", "sessionKey", ANAS_DEMO)
                        .path("aborted")
                        .asBoolean())
                .isTrue();
        assertThat(fields(ana.ending("hold a"), "sessionKey", "outcome")).isEqualTo("agent:main:demo cancelled");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ana", "admin"})
    void anOwnerCannotCancelTheAdminsMessageInItsSession(String name) {
        TestClient owner = gateway.client(name);
        admin.hold("webchat:" + name + ":demo", "hold a");
        owner.send("demo", "b", "followup");

        assertThat(owner.refusal("chat.abort", "sessionKey", "demo", "runId", "hold a")
                        .path("message")
                        .asString())
                .isEqualTo("unauthorized");
        assertThat(owner.call("chat.abort", "sessionKey", "demo").path("runIds").toString())
                .isEqualTo("[\"b\"]");
    }

    @Test
    void onlyTheAdminMayOperate() {
        TestClient namesake = gateway.client("admin");
        for (String method : List.of(
                "lanes.list",
                "queue.list",
                "queue.cancel",
                "timeline.list",
                "outbox.list",
                "outbox.count",
                "outbox.retry",
                "outbox.discard",
                "approvals.list",
                "approvals.answer",
                "pairing.list",
                "pairing.approve",
                "pairing.revoke",
                "tasks.list",
                "tasks.cancel",
                "cron.list",
                "cron.run",
                "live.subscribe")) {
            assertThat(fields(namesake.refusal(method), "code", "details/code")).isEqualTo("FORBIDDEN MISSING_SCOPE");
        }
        assertThat(namesake.call("status").propertyNames()).containsExactly("version", "uptimeMs");
    }
}
