package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SteeringTest extends PageTest {
    @ParameterizedTest
    @EnumSource(Screen.class)
    void aSteerWaitsForTheNextStepThenJoinsTheRunAndSharesItsOutcome(Screen screen) {
        use(screen);
        openAsAdmin();
        PuppetAgent.Run run = start("first");
        send("and this");
        assertThat(queued("and this")).containsText("waits for the run's next step");
        if (screen == Screen.DESKTOP) {
            checkLooks("queue");
        }
        run.takeSteer();
        assertThat(message("and this").locator(".badge")).hasText(inOrder("steered"));
        run.answer("both");

        assertThat(message("and this").locator(".badge")).hasText(inOrder("steered", "answered"));
        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("first", "and this", "both"));
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aStopAfterASteerLeavesTheFirstMessageAnswered(Screen screen) {
        use(screen);
        openAsAdmin();
        answerOneAndBeginOnASteer();

        button("Stop").click();

        assertThat(message("and this")).containsText("cancelled");
        assertThat(message("first").locator(".badge")).hasText("answered");
        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("first", "one", "and this", "half of two"));
        assertEqualsAReload();
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aRestartWhileASteerIsAnsweredKeepsTheEarlierAnswer(Screen screen) {
        use(screen);
        openAsAdmin();
        answerOneAndBeginOnASteer();

        gateway.close();
        assertThat(page.locator("#offline")).containsText("Disconnected");
        gateway.startAgain();

        assertThat(page.locator("#offline")).isEmpty();
        assertThat(having(".said", "half of two")).hasCount(0);
        assertThat(page.locator(".working")).isVisible();
        assertThat(answers().first()).hasText("one");
        assertEqualsAReload();
    }

    private void answerOneAndBeginOnASteer() {
        PuppetAgent.Run run = start("first");
        run.write("one");
        send("and this");
        run.finishAndTakeSteer();
        run.write("half of two");
        assertThat(answers().last()).hasText("half of two");
    }
}
