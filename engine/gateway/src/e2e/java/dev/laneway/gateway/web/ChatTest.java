package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChatTest extends PageTest {
    @BeforeEach
    void open() {
        openAsAdmin();
    }

    @Test
    void anAnswerStreamsAsMarkdown() {
        PuppetAgent.Run run = start("hello");
        run.write("So **far");
        assertThat(answers()).hasText("So **far");
        run.report("Thinking it over");
        assertThat(page.locator(".working")).hasText("Thinking it over");
        run.answer("** so good");

        assertThat(message("hello")).containsText("answered");
        assertThat(answers().locator("strong")).hasText("far");
        assertThat(page.locator(".working")).hasCount(0);
        assertThat(button("Stop")).isHidden();
    }

    @Test
    void aDeferredMessageLosesItsTextWaitsAndCanBeCancelled() {
        PuppetAgent.Run run = start("hello");
        run.write("Half");
        assertThat(answers()).hasText("Half");

        run.defer("The model is overloaded.");

        assertThat(message("hello")).containsText("The agent is not available");
        assertThat(having("#transcript .system", "so your message waits")).isVisible();
        assertThat(answers()).hasCount(0);
        message("hello").locator("button").click();
        assertThat(message("hello")).containsText("cancelled");
    }

    @Test
    void anEmptyAnswerIsSaidToBeOne() {
        start("anything?").answer("");

        assertThat(message("anything?")).containsText("answered with nothing");
        checkLooks("empty-answer");
        assertEqualsAReload();
    }

    @Test
    void cancellingAWaitingMessageMovesTheNextOneUp() {
        PuppetAgent.Run run = start("first");
        pickMode("followup");
        send("second");
        send("third");
        assertThat(queued("third")).containsText("waiting · 2");

        button("Cancel: second").click();

        assertThat(message("second")).containsText("cancelled");
        assertThat(queued("third")).containsText("waiting · 1");
        run.answer("one");
        assertThat(message("third")).containsText("running");
        agent.given("third");
        Assertions.assertThat(agent.prompts()).containsExactly("first", "third");
    }

    @Test
    void stopEndsTheRunAndWhatWaitsAndKeepsWhatWasWritten() {
        start("first").write("half of it");
        send("second");
        assertThat(queued("second")).isVisible();
        assertThat(answers()).hasText("half of it");

        button("Stop").click();

        assertThat(page.locator(".asked .badge")).hasText(inOrder("cancelled", "cancelled"));
        assertThat(having(".said", "half of it")).containsText("unfinished");
        assertThat(button("Stop")).isHidden();
    }

    @Test
    void anInterruptGoesFirstAndAReloadKeepsTheOrderOfTheRuns() {
        start("first");
        pickMode("followup");
        send("later");
        pickMode("interrupt");
        send("urgent");
        assertThat(message("first")).containsText("cancelled");
        agent.given("urgent").answer("at once");
        agent.given("later").answer("at last");
        String[] order = inOrder("first", "urgent", "at once", "later", "at last");
        assertThat(page.locator(TRANSCRIPT)).hasText(order);

        page.reload();

        assertThat(page.locator(TRANSCRIPT)).hasText(order);
    }

    @Test
    void aReloadInTheMiddleOfARunShowsItsTextAndTheQueueAndGoesOn() {
        PuppetAgent.Run run = start("first");
        run.write("before");
        send("second");
        assertThat(queued("second")).isVisible();

        page.reload();

        assertThat(answers()).hasText("before");
        assertThat(queued("second")).containsText("next step");
        run.write(" and after");
        assertThat(answers()).hasText("before and after");
    }

    @Test
    void commandsAreAnsweredAndTheirEffectShows() {
        send("/queue collect");
        assertThat(page.locator(".system")).containsText("mode: collect");
        assertThat(page.locator("#mode")).containsText("Default (collect)");

        send("/new");
        assertThat(message("/queue collect")).hasCount(0);
    }

    @Test
    void aFailureShowsItsReason() {
        start("doomed").fail("The model is away");

        assertThat(message("doomed").locator(".badge")).hasText("failed");
        assertThat(page.locator("#transcript")).containsText("The model is away");
    }

    @Test
    void aRefusedMessageCanBeTakenBack() {
        String tooLong = "word ".repeat(220_000);
        send(tooLong);
        assertThat(page.locator(".asked > footer")).containsText("not sent");
        assertThat(page.locator(".asked .problem")).containsText("1 MiB");

        button("Edit").click();

        assertThat(page.locator(".asked")).hasCount(0);
        Assertions.assertThat(page.locator("#text").inputValue()).hasSameSizeAs(tooLong);
    }
}
