package dev.laneway.gateway.terminal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.laneway.core.Laneway;
import dev.laneway.gateway.client.GatewayClient;
import dev.laneway.gateway.client.GatewayException;
import dev.laneway.gateway.server.Gateway;
import dev.laneway.store.SqliteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The screen against a real gateway, over a real socket. */
class TuiTest {
    private static final String TOKEN = "the-admin-token-of-this-test";
    private static final String ANAS_TOKEN = "the-token-of-a-client-of-this-test";

    private final ScriptedAgent agent = new ScriptedAgent();
    private final Path home;
    private Gateway gateway;

    TuiTest(@TempDir Path home) {
        this.home = home;
        gateway = serve();
    }

    @AfterEach
    void stop() {
        gateway.close(Duration.ZERO);
    }

    @Test
    void itNeedsNoFlagsAndFollowsARestartToAnotherPort() throws IOException {
        try (Window window = new Window(new RemoteGateway(home, null, null))) {
            window.enter("hold");
            window.shows("running · tool search");

            gateway.close(Duration.ZERO);
            window.shows("not connected");
            window.enter("one");
            window.enter("two");
            window.shows("› one  [sending]", "› two  [sending]");
            gateway = serve();
            window.shows("Connected again.", "› two  [waiting, place 2]");
            assertThat(window.text()).doesNotContain("search, search");
            agent.release();

            window.shows("Found it.", "re: one", "re: two");
            assertThat(window.text()).containsOnlyOnce("Looking.");
            assertThat(agent.prompts).containsExactly("hold", "hold", "one", "two");
        }
    }

    @Test
    void whatWasLostInEitherDirectionRunsOnceAndShowsOnce() throws IOException {
        try (Cable cable = new Cable(gateway.url().getPort());
                Window window = new Window(new RemoteGateway(home, cable.url(), TOKEN))) {
            window.enter("hold");
            window.shows("Looking.", "running · tool search");
            cable.losesAnswers = true;
            window.enter("arrived");
            agent.release();
            await().atMost(Window.PATIENCE).until(() -> agent.prompts.contains("arrived"));
            cable.losesRequests = true;
            window.enter("lost");
            window.shows("› lost  [sending]");

            cable.unplug();
            window.enter("later");
            window.shows("not connected");
            cable.plugIn();

            window.shows("Found it.", "› arrived\nre: arrived", "› lost\nre: lost", "› later\nre: later");
            assertThat(window.text()).containsOnlyOnce("Looking.").containsOnlyOnce("re: arrived");
            assertThat(agent.prompts).containsExactly("hold", "arrived", "lost", "later");
        }
    }

    @Test
    void withNoConnectionEscapeTakesBackWhatWasNeverSent() throws IOException {
        try (Window window = new Window(new RemoteGateway(home, null, null))) {
            gateway.close(Duration.ZERO);
            window.shows("not connected");
            window.enter("regretted");
            window.press(Window.ESC);
            window.shows("› regretted  [cancelled: it was never sent]");

            window.enter("unsent");
            window.press(Window.CTRL_D);

            assertThat(window.exitCode()).isZero();
            assertThat(window.text()).endsWith("1 message is not acknowledged, and may not have reached the gateway.");
        }
    }

    @Test
    void twoTerminalsSeeOneSession() throws IOException {
        try (Window first = new Window(new RemoteGateway(home, null, null));
                Window second = new Window(new RemoteGateway(home, gateway.page() + "#token=x", null))) {
            first.enter("hello");

            second.shows("› hello\nre: hello");
        }
    }

    @Test
    void aStopThatIsPressedWithNoConnectionIsKeptAndMeetsOnlyTheRunThatWasShown() throws IOException {
        try (Cable cable = new Cable(gateway.url().getPort());
                Window window = new Window(new RemoteGateway(home, cable.url(), TOKEN))) {
            window.enter("hold");
            window.enter("hold");
            window.shows("running · tool search", "› hold  [waiting, place 1]");
            cable.unplug();
            window.shows("not connected");
            window.press(Window.ESC);
            window.shows("will be cancelled");
            agent.release();
            await().atMost(Window.PATIENCE).until(() -> agent.prompts.size() == 2);
            cable.plugIn();
            window.shows("Found it.", "Not stopped: the run has changed", "running · tool search");

            cable.unplug();
            window.shows("not connected");
            window.press(Window.ESC);
            window.shows("Not stopped", "will be cancelled");
            cable.plugIn();
            window.shows("[run cancelled: it was stopped]");
        }
    }

    @Test
    void aFinishedAnswerOutlastsARestartAndAStopOfTheSteerThatFollowedIt() throws IOException {
        try (Window first = new Window(new RemoteGateway(home, null, null))) {
            first.enter("finish");
            first.shows("All of it.");
            first.enter("/steer more");
            first.shows("more  [steered]", "And now");
            gateway.close(Duration.ZERO);
            gateway = serve();
            first.shows("All of it.", "Again");
            try (Window second = new Window(new RemoteGateway(home, null, null))) {
                second.shows("All of it.", "Again");
                second.press(Window.ESC);
                second.shows("All of it.", "[steer cancelled: it was stopped]");
            }
            first.shows("[steer cancelled: it was stopped]");
        }
    }

    @Test
    void aClientIsShownWhatTheAdminWritesAndCancelsInItsSessionEvenIfItWasAway() throws IOException {
        String session = "agent:main:webchat:ana:main";
        try (Cable cable = new Cable(gateway.url().getPort());
                Window ana = new Window(new RemoteGateway(home, cable.url(), ANAS_TOKEN));
                GatewayClient admin = new RemoteGateway(home, null, null).dial(GatewayClient.Listener.NONE)) {
            admin.call("chat.send", Map.of("sessionKey", session, "message", "silence", "idempotencyKey", "1"));
            ana.shows("› silence  [from admin]", "[the agent answered with nothing]");
            ana.enter("hold");
            ana.shows("› hold\nLooking.");
            cable.unplug();
            ana.shows("not connected");
            admin.call("chat.abort", Map.of("sessionKey", session));
            cable.plugIn();
            ana.shows("[run cancelled: ", "An admin cancelled your message `hold`.");
        }
    }

    @Test
    void aWrongTokenIsNotWorthAnotherTry() {
        assertThatThrownBy(() -> new RemoteGateway(home, null, "wrong").dial(GatewayClient.Listener.NONE))
                .isInstanceOfSatisfying(
                        GatewayException.class, e -> assertThat(e.kind()).isEqualTo(GatewayException.Kind.REFUSED))
                .hasMessageContaining("token");
    }

    @Test
    void escapeTakesBackWhatWasNeverAcknowledged() throws IOException {
        try (Cable cable = new Cable(gateway.url().getPort());
                Window window = new Window(new RemoteGateway(home, cable.url(), TOKEN))) {
            cable.losesAnswers = true;
            window.enter("hold");
            await().atMost(Window.PATIENCE).until(() -> agent.prompts.contains("hold"));
            cable.losesRequests = true;
            window.enter("lost");
            window.shows("› lost  [sending]");
            cable.unplug();
            window.shows("not connected");
            window.press(Window.ESC);
            window.shows("will be cancelled");
            cable.plugIn();
            window.shows("› lost  [cancelled: it never arrived]");
            window.enter("next");
            window.shows("re: next");
            assertThat(agent.prompts).containsExactly("hold", "next");
        }
    }

    @Test
    void localhostNamesTheHomesGateway() {
        assertThat(new RemoteGateway(home, "localhost:" + gateway.url().getPort(), null)
                        .endpoint()
                        .url())
                .isEqualTo(gateway.url());
    }

    @Test
    void anotherMachineNeedsAScheme() {
        assertThatThrownBy(() -> new RemoteGateway(home, "gateway.invalid:18789", TOKEN))
                .hasMessageContaining("wss://");
        assertThat(new RemoteGateway(home, "ws://gateway.invalid", TOKEN).name())
                .isEqualTo("ws://gateway.invalid");
    }

    @Test
    void theHomesTokenGoesToNoOtherAddress() throws IOException {
        try (Cable elsewhere = new Cable(gateway.url().getPort())) {
            assertThatThrownBy(new RemoteGateway(home, elsewhere.url(), null)::endpoint)
                    .hasMessageContainingAll("is at " + gateway.url(), "LANEWAY_TOKEN");
        }
    }

    private Gateway serve() {
        Laneway laneway = Laneway.builder()
                .config("{ gateway: { auth: { token: '" + TOKEN + "', clients: { ana: { token: '" + ANAS_TOKEN
                        + "' } } } }," + " messages: { queue: { mode: 'followup', debounceMs: 0 } } }")
                .runtime(agent)
                .localChannel("webchat")
                .store(() -> SqliteStore.open(home.resolve("laneway.db")))
                .open();
        return Gateway.start(laneway, home, 0);
    }
}
