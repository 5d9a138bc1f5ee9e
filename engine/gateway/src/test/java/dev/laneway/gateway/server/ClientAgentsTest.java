package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.core.session.SessionView;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ClientAgentsTest {
    private static final String TEAM = """
            gateway.port = 0
            gateway.auth { token = root-token, clients { ana { token = ana-token, agents = [coder] }, ben.token = ben-token } }
            messages.queue.debounceMs = 0
            agents.entries { coder {}, support {} }
            """;

    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    @TempDir
    Path home;

    private final AtomicReference<String> file = new AtomicReference<>(TEAM);

    private void start() {
        gateway.start(home, "", builder -> builder.configSource(this::config));
    }

    private Config config() {
        return ConfigFactory.parseString(file.get());
    }

    @Test
    void aClientReachesTheMainAgentAndThoseListedForIt() {
        start();
        TestClient ana = gateway.client("ana");
        TestClient ben = gateway.client("ben");
        TestClient admin = gateway.admin();
        ana.send("demo", "one");
        ana.ending("one");
        ana.send("agent:coder:demo", "two");

        assertThat(ana.ending("two").path("sessionKey").asString()).isEqualTo("agent:coder:demo");
        assertThat(TestClient.rows(ana.call("sessions.list").path("sessions"), "key"))
                .containsExactlyInAnyOrder("agent:coder:demo", "agent:main:demo");
        assertThat(TestClient.rows(admin.call("sessions.list").path("sessions"), "key"))
                .contains("agent:coder:webchat:ana:demo");
        assertThat(agentsOf(ana)).containsExactly("main", "coder");
        assertThat(agentsOf(ben)).containsExactly("main");
        assertThat(agentsOf(admin)).containsExactly("main", "coder", "support");
        assertThat(refusal(ana, "agent:support:demo")).contains("no agent \"support\"");
        assertThat(refusal(ben, "agent:coder:webchat:ana:demo")).contains("no agent \"coder\"");
        assertThat(refusal(admin, "agent:nobody:demo")).contains("no agent \"nobody\"");
        assertThat(ben.frames()).noneMatch(frame -> frame.toString().contains("two"));
    }

    @Test
    void anUnknownAgentOfAClientStopsTheStart() {
        file.set(TEAM.replace("[coder]", "[codr]"));

        assertThatThrownBy(this::start)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("gateway.auth.clients.ana.agents", "codr", "coder");
    }

    @Test
    void tokensFollowAReloadAndABadOneChangesNothing() {
        start();
        TestClient admin = gateway.admin();
        String next = TEAM.replace("ben.token = ben-token", "cem.token = cem-token") + "gateway.host = localhost\n";
        file.set(next.replace("cem-token", "ana-token") + "agents.entries.extra {}");
        assertThat(admin.refusal("config.reload").path("message").asString())
                .contains("is the same as that of ana", "Nothing was changed.");
        assertThat(agentsOf(admin)).doesNotContain("extra");
        assertThat(gateway.client("ben").refusal("config.reload").path("code").asString())
                .isEqualTo("FORBIDDEN");

        file.set(next);
        assertThat(admin.call("status").at("/config/needReload").toString()).contains("gateway.auth.clients.cem.token");
        JsonNode reloaded = admin.call("config.reload");

        assertThat(reloaded.path("needRestart").toString()).isEqualTo("[\"gateway.host\"]");
        assertThat(reloaded.toString()).doesNotContain("cem-token");
        assertThat(admin.call("status").at("/config/needReload")).isEmpty();
        assertThat(agentsOf(gateway.client("cem"))).containsExactly("main");
        assertThat(gateway.stranger().connect("ben-token").path("ok").asBoolean())
                .isFalse();
    }

    @Test
    void aClientThatLosesAnAgentLosesItsWorkThereAndNowhereElse() {
        start();
        TestClient admin = gateway.admin();
        TestClient ana = gateway.client("ana");
        ana.hold("agent:coder:demo", "hold coder");
        ana.hold("demo", "hold main");

        file.set(TEAM.replace("[coder]", "[]"));
        admin.call("config.reload");

        assertThat(ana.closeCode()).isEqualTo(1008);
        assertThat(admin.ending("hold coder").path("outcome").asString()).isEqualTo("cancelled");
        assertThat(refusal(gateway.client("ana"), "agent:coder:demo")).contains("no agent");
        gateway.agent.release("hold main");
        assertThat(admin.ending("hold main").path("outcome").asString()).isEqualTo("answered");
    }

    @Test
    void aStartResumesNothingOfAClientWithAnAgentThatItHasLost() {
        start();
        TestClient ana = gateway.client("ana");
        ana.hold("agent:coder:demo", "hold coder");
        ana.hold("demo", "hold main");
        gateway.running().close(Duration.ZERO);

        file.set(TEAM.replace("[coder]", "[]"));
        start();

        assertThat(gateway.engine().busySessions("", 9))
                .extracting(SessionView::key)
                .containsExactly("agent:main:webchat:ana:demo");
    }

    private static List<String> agentsOf(TestClient client) {
        return TestClient.rows(client.call("agents.list").path("agents"), "id");
    }

    private static String refusal(TestClient client, String session) {
        return client.refusal("chat.send", "sessionKey", session, "message", "hi", "idempotencyKey", "hi")
                .path("message")
                .asString();
    }
}
