package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.WebSocketRoute;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConnectionTest extends PageTest {
    private final List<String> sends = new ArrayList<>();
    private WebSocketRoute socket;
    private boolean losesRequests;
    private boolean losesAnswers;

    @Test
    void aMessageWhoseAcknowledgementWasLostIsSentAgainUnderItsIdAndRunsOnce() {
        openOverALossyLink();
        losesAnswers = true;
        send("once");
        page.waitForCondition(() -> sends.size() == 1);
        agent.given("once").answer("done");
        assertThat(message("once")).containsText("sending");

        socket.close();
        losesAnswers = false;

        assertThat(message("once")).containsText("answered");
        assertThat(answers()).hasText("done");
        Assertions.assertThat(sends).containsExactly(sends.getFirst(), sends.getFirst());
        Assertions.assertThat(agent.prompts()).containsExactly("once");
    }

    @Test
    void aMessageThatNeverArrivedSurvivesAReload() {
        openOverALossyLink();
        losesRequests = true;
        send("kept");
        page.waitForCondition(() -> sends.size() == 1);
        losesRequests = false;

        page.reload();

        assertThat(message("kept")).containsText("running");
        Assertions.assertThat(sends).containsExactly(sends.getFirst(), sends.getFirst());
    }

    @Test
    void stopTakesBackWhatWasNeverAcknowledged() {
        openOverALossyLink();
        losesRequests = true;
        send("regretted");
        page.waitForCondition(() -> sends.size() == 1);
        button("Stop").click();
        assertThat(message("regretted")).containsText("cancelling");
        losesRequests = false;
        page.reload();
        assertThat(message("regretted")).containsText("You stopped it");
        Assertions.assertThat(sends).hasSize(1);
    }

    @Test
    void whatIsWrittenWhileTheGatewayIsDownIsSentWhenItIsBack() {
        openAsAdmin();
        start("before").answer("stored");
        assertThat(message("before")).containsText("answered");
        gateway.close();
        assertThat(page.locator("#offline")).containsText("Disconnected");
        send("meanwhile");
        assertThat(message("meanwhile")).containsText("sends when connected");
        checkLooks("disconnected");

        gateway.startAgain();

        assertThat(message("meanwhile")).containsText("running");
        assertThat(page.locator("#offline")).isEmpty();
        assertThat(answers().first()).hasText("stored");
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aCancelAndAStopThatArePressedWhileDisconnectedGoBeforeWhatIsWrittenNext(Screen screen) {
        use(screen);
        openOverALossyLink();
        start("first");
        pickMode("followup");
        send("second");
        assertThat(queued("second")).isVisible();
        losesRequests = true;
        socket.close();
        assertThat(page.locator("#offline")).containsText("Disconnected");

        button("Cancel: second").click();
        assertThat(queued("second")).containsText("cancelling");
        button("Stop").click();
        assertThat(button("Stopping…")).isVisible();
        send("third");
        losesRequests = false;
        page.reload();

        assertThat(page.locator(".asked .badge")).hasText(inOrder("cancelled", "cancelled", "running"));
        agent.given("third");
        Assertions.assertThat(agent.prompts()).containsExactly("first", "third");
    }

    @Test
    void aLateCancelLeavesARunThatHasBegunAlone() {
        openOverALossyLink();
        PuppetAgent.Run first = start("first");
        pickMode("followup");
        send("second");
        assertThat(queued("second")).isVisible();
        losesAnswers = true;
        first.answer("one");
        PuppetAgent.Run second = agent.given("second");

        button("Cancel: second").click();
        socket.close();
        losesAnswers = false;

        assertThat(page.locator("#toast")).containsText("Not cancelled");
        second.answer("two");
        assertThat(message("second")).containsText("answered");
    }

    private void openOverALossyLink() {
        page.routeWebSocket(url -> true, route -> {
            socket = route;
            WebSocketRoute server = route.connectToServer();
            route.onMessage(frame -> {
                if (frame.text().contains("\"chat.send\"")) {
                    sends.add(frame.text().substring(frame.text().indexOf("\"params\"")));
                }
                if (!losesRequests) {
                    server.send(frame.text());
                }
            });
            server.onMessage(frame -> {
                if (!losesAnswers) {
                    route.send(frame.text());
                }
            });
        });
        openAsAdmin();
    }
}
