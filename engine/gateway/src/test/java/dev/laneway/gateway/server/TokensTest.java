package dev.laneway.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.session.SessionView;
import dev.laneway.gateway.console.Logging;
import dev.laneway.sdk.Route;
import dev.laneway.sdk.Sender;
import dev.laneway.sdk.SetupException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TokensTest {
    @RegisterExtension
    final TestGateway gateway = new TestGateway();

    private Path home;

    @BeforeEach
    void makeHome(@TempDir Path directory) {
        home = directory;
    }

    @Test
    void aShortTokenStopsAStartThatOtherMachinesCouldReach() {
        assertThatThrownBy(() -> gateway.start(home, "gateway.host = \"0.0.0.0\"", builder -> {}))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("gateway.auth.token has fewer than 16", "clients.ana.token", "openssl")
                .hasMessageNotContaining("root-token");
    }

    @Test
    void theMetricsTokenReadsTheMetricsAndNothingElse() throws Exception {
        gateway.start(home, "gateway.auth.metricsToken = scraper-token", builder -> {});

        assertThat(gateway.get("/metrics", "Authorization", "Bearer scraper-token")
                        .body())
                .contains("laneway_");
        assertThat(gateway.stranger().connect("scraper-token").path("ok").asBoolean())
                .isFalse();
    }

    @Test
    void wrongTokensCountOnThePageAndOnTheSocketAndLockNobodyOut() throws Exception {
        gateway.start(home);
        Logging.configure(Logging.Style.COMMAND, false);
        List<String> log = new CopyOnWriteArrayList<>();
        try (Logging.Diversion unused = Logging.divertTo(log::add)) {
            for (int i = 0; i < 3; i++) {
                gateway.stranger().connect("wrong");
                gateway.get("/metrics", "Authorization", "Bearer wrong");
            }
        }

        assertThat(log).anyMatch(line -> line.contains("slowed down"));
        assertThat(gateway.stranger().connect("root-token").path("ok").asBoolean())
                .isTrue();
    }

    @Test
    void aClientThatIsTakenOutLosesItsConnectionAndItsWork() {
        gateway.start(home);
        TestClient admin = gateway.admin();
        TestClient ana = gateway.client("ana");
        TestClient ben = gateway.client("ben");
        ana.hold("s", "hold a");
        ana.send("s", "waits", "followup");
        ben.hold("s", "hold b");

        gateway.engine()
                .reloads()
                .apply(ConfigFactory.parseString("gateway.auth { token = root-token, clients.ben.token = ben-token }"));

        assertThat(ana.closeCode()).isEqualTo(1008);
        assertThat(admin.ending("hold a").path("outcome").asString()).isEqualTo("cancelled");
        assertThat(admin.ending("waits").path("outcome").asString()).isEqualTo("cancelled");
        assertThat(gateway.stranger().connect("ana-token").path("ok").asBoolean())
                .isFalse();
        gateway.agent.release("hold b");
        assertThat(ben.ending("hold b").path("outcome").asString()).isEqualTo("answered");
    }

    @Test
    void aClientThatIsTakenOutOfTheHttpChannelLosesItsWorkOnThatAccount() {
        String http = "channels.http { clients.till.token = a, accounts.desk.clients.shop.token = b }\n";
        gateway.start(home, http + "channels.http.clients.shop.token = c", builder -> {});
        holdOn("http", "shop", "removed");
        holdOn("http", "till", "stays");
        holdOn("http/desk", "shop", "elsewhere");

        gateway.engine().reloads().apply(ConfigFactory.parseString(http + "gateway.auth.token = root-token"));

        assertThat(gateway.engine().busySessions("", 9))
                .filteredOn(session -> !session.open().isEmpty())
                .extracting(SessionView::key)
                .containsExactlyInAnyOrder("stays", "elsewhere");
    }

    private void holdOn(String channel, String sender, String session) {
        gateway.engine()
                .send(Submission.to(session, "hold " + session)
                        .route(Route.of(channel, session))
                        .sender(Sender.of(sender))
                        .admin(false)
                        .build());
    }

    @Test
    void aStartResumesNothingOfAClientThatIsGone() {
        gateway.start(home, "gateway.auth.clients.cy.token = cy-token", builder -> {});
        gateway.client("cy").hold("s", "hold c");
        gateway.running().close(Duration.ZERO);

        gateway.start(home);

        assertThat(gateway.engine().busySessions("", 9)).isEmpty();
        assertThat(gateway.agent.turns).containsExactly("hold c");
    }
}
