package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.laneway.core.admission.Submission;
import dev.laneway.core.message.Mode;
import dev.laneway.sdk.Sender;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The queue, its actions, and the frame around all tabs. */
class LiveViewTest extends LivePageTest {
    private static final String DIGEST = "cron: { jobs: [{ id: 'digest', every: '1d', prompt: 'Sum up the day' }] },";

    @Test
    void saysWhoWaitsSinceWhenAndForWhat() throws InterruptedException {
        open("Queue", OPEN_PAGER + ONE_SLOT + DIGEST);
        assertThat(page.locator("#queues")).containsText("Nothing is running or waiting");

        pager.hear("7", "Dev", "first");
        PuppetAgent.Run run = agent.given("first");
        pager.hear("7", "Dev", "a steer");
        pager.hear("8", "Dev", MARKUP);
        gateway.engine().cron().run("digest");

        assertThat(row("a steer").locator(".why")).hasText("Waits for the run’s next step");
        assertThat(row("a steer").locator(".who")).hasText("7 Dev");
        assertThat(row(MARKUP).locator(".who")).hasText("8 Dev");
        assertThat(row(MARKUP).locator(".why")).hasText("Waits for a slot in the lane main");
        assertThat(row(MARKUP).locator(".since")).hasText(Pattern.compile("^[1-9]\\d* s$"));
        assertThat(row("Sum up").locator(".who")).hasText("Cron job digest");
        assertThat(page.locator("#lanes")).containsText("Cron job digest");
        assertThat(page.locator("#timeline")).containsText("Cron job digest");

        run.takeSteer();
        pager.hear("7", "Dev", "/followup later");
        assertThat(row("a steer")).containsText("steered");
        assertThat(row("later").locator(".why")).hasText("Waits for the run to end");
        assertThat(page.locator("#timeline .track .steer")).hasCount(1);
        checkLooks("live-queue");

        run.answer("done");
        having("#timeline li", "first").locator("a").click();
        assertThat(page.locator("#trace .verdict")).hasText("Answered and delivered.");
        assertThat(page.locator("#trace .steps li").first()).containsText("admitted");
        checkLooks("live-trace");

        page.getByLabel("Message or sender").fill(" Pager: 8 ");
        page.keyboard().press("Enter");
        assertThat(page.locator("#trace .name")).hasText(MARKUP);
        page.getByLabel("Message or sender").fill("#999999");
        page.keyboard().press("Enter");
        assertThat(page.locator("#trace")).containsText("No message has that number");
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void aSecondClickDoesNotReachTheNextRow(Screen screen) {
        use(screen);
        openWithQueue();

        button("Cancel: mine").click();
        assertThat(row("mine")).hasClass(Pattern.compile("gone"));
        page.mouse().down();
        page.mouse().up();

        pointAway();
        assertThat(page.locator("#queues .what")).hasText(inOrder("first", "theirs"));
        Assertions.assertThat(gateway.engine().load().waitingMessages()).isOne();
    }

    @Test
    void aLateClickDoesNotAbortTheRunThatHasBegun() {
        openWithQueue();
        button("Cancel: mine").hover();
        page.mouse().down();
        agent.given("first").answer("done");
        assertThat(row("mine")).containsText("running");
        page.mouse().up();
        assertThat(toast()).containsText("Not cancelled");
        Assertions.assertThat(gateway.engine().load().liveRuns()).isOne();

        press("Stop…: mine");
        checkLooks("live-dialog");
        press("Stop the run");
        agent.given("theirs");
    }

    @Test
    void theKeyboardKeepsItsPlaceAndNoPressIsLostInSilence() {
        openWithQueue();
        button("Cancel: mine").focus();
        followUp("news");
        assertThat(row("news")).isVisible();
        assertThat(button("Cancel: mine")).isFocused();
        page.keyboard().press("Enter");
        assertThat(row("mine")).hasCount(0);
        assertThat(page.locator("#queues")).isFocused();

        gateway.close();
        assertThat(page.locator("#headline")).containsText("Not live");
        press("Cancel: theirs");
        assertThat(toast()).containsText("Not done");
        gateway.startAgain();
        assertThat(page.locator("#headline")).hasText("Nothing needs attention.");
        followUp("after");
        assertThat(page.locator("#queues .what")).hasText(inOrder("first", "theirs", "news", "after"));
    }

    @Test
    void aCronJobRunsOnDemandAndItsTaskCanBeStopped() {
        open("Tasks", DIGEST);
        press("Run now: digest");
        assertThat(having("#tasks li", "Cron job digest")).containsText("running");
        checkLooks("live-tasks");

        press("Stop…: digest");
        press("Stop the task");
        assertThat(having("#tasks li", "digest").locator(".badge")).hasText("cancelled");
        assertThat(button("Run now: digest")).isVisible();
    }

    @Test
    void aClientGetsTheChatWhateverTheAddressSays() {
        serve("");
        page.navigate(gateway.url() + "#view=live&tab=sessions&token=" + ServedGateway.CLIENT_TOKEN);
        assertThat(page.locator("#text")).isVisible();
        assertThat(page.locator("#board")).hasCount(0);
    }

    private void openWithQueue() {
        open("Queue", "");
        followUp("first");
        agent.given("first");
        followUp("mine");
        followUp("theirs");
        assertThat(page.locator("#queues li")).hasCount(3);
    }

    private void followUp(String text) {
        gateway.engine()
                .send(Submission.to("agent:main:busy", text)
                        .sender(Sender.of("dev"))
                        .mode(Mode.FOLLOWUP)
                        .build());
    }

    private Locator row(String text) {
        return having("#queues li", text);
    }
}
