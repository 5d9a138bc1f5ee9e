package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import dev.laneway.sdk.Attachment;
import dev.laneway.sdk.question.Question;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChatTest extends PageTest {
    private static final String TRANSCRIPT = "#transcript :is(.bubble, .said .markdown)";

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
    void aFileCanBeSavedAlsoAfterAReload() {
        byte[] bytes = new byte[(1 << 20) + 3];
        new Random(1).nextBytes(bytes);
        PuppetAgent.Run run = start("hello");
        run.sendFile(Attachment.of("plan.html", "text/html", bytes));
        assertThat(button("Save plan.html")).isVisible();
        run.answer("Sent.");
        assertThat(message("hello")).containsText("answered");
        page.reload();

        var download = page.waitForDownload(() -> button("Save plan.html").click());

        Assertions.assertThat(download.suggestedFilename()).isEqualTo("plan.html");
        Assertions.assertThat(download.path()).hasBinaryContent(bytes);
    }

    @Test
    void aQuestionShowsItsDetailsAsTheyAreAndIsAnsweredByACommand() {
        PuppetAgent.Run run = start("hello");
        run.write("First this.");
        run.ask(Question.approval("Run <b>it</b>?", "echo **a** <i>\n```"));

        assertThat(having("#transcript .system", "Run <b>it</b>?").locator("pre"))
                .hasText("echo **a** <i>\n``⟨U+0060⟩");
        assertThat(answers()).hasText("First this.");
        send("/approve");
        assertThat(answers()).containsText("Approved: true");
    }

    @Test
    void aDeferredMessageLosesItsTextWaitsAndCanBeCancelled() {
        PuppetAgent.Run run = start("hello");
        run.write("Half");
        assertThat(answers()).hasText("Half");

        run.defer("The model is overloaded.");

        assertThat(message("hello")).containsText("the agent is not available");
        assertThat(having("#transcript .system", "so your message waits")).isVisible();
        assertThat(answers()).hasCount(0);
        message("hello").locator("button").click();
        assertThat(message("hello")).containsText("cancelled");
    }

    @Test
    void aSteerWaitsThenJoinsTheRunAndSharesItsOutcome() {
        PuppetAgent.Run run = start("first");
        send("and this");
        assertThat(queued("and this")).containsText("waiting · 1");
        run.takeSteer();
        assertThat(message("and this").locator(".badge")).hasText(inOrder("steered", "running"));
        run.answer("both");

        assertThat(message("and this").locator(".badge")).hasText(inOrder("steered", "answered"));
        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("first", "and this", "both"));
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
        assertThat(queued("second")).containsText("waiting · 1");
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

    @Test
    void eachSessionKeepsItsOwnMessagesAndDraft() {
        start("in main").answer("for main");
        page.locator("#text").fill("half a thought");
        page.locator("#session-name").fill("notes");
        button("Start the session").click();
        assertThat(page.locator("#session-title")).hasText("notes");
        assertThat(page.locator("#text")).isEmpty();
        start("in notes").answer("for notes");
        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("in notes", "for notes"));

        having("#session-list button", "main").click();

        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("in main", "for main"));
        assertThat(page.locator("#text")).hasValue("half a thought");
    }

    @Test
    void aPdfReachesTheAgentWhateverTypeTheBrowserGivesIt() {
        byte[] pdf = {'%', 'P', 'D', 'F', 0, -1};
        page.locator("#files").setInputFiles(new FilePayload[] {
            new FilePayload("a.pdf", "application/pdf", pdf), new FilePayload("b.PDF", "application/octet-stream", pdf)
        });
        assertThat(page.locator("#attachments li")).hasCount(2);

        PuppetAgent.Run run = start("read");

        assertThat(message("read").locator("use[href='#icon-file']")).hasCount(2);
        Assertions.assertThat(run.turn.messages().getFirst().attachments())
                .hasSize(2)
                .allSatisfy(file -> {
                    Assertions.assertThat(file.mediaType()).isEqualTo("application/pdf");
                    Assertions.assertThat(file.bytes()).isEqualTo(pdf);
                });
    }

    @Test
    void anImageReachesTheAgentAndAnotherFileIsRefused() throws IOException {
        byte[] image = {(byte) 0x89, 'P', 'N', 'G', 0, -1};
        page.locator("#files").setInputFiles(new FilePayload[] {
            new FilePayload("chart.png", "image/png", image), new FilePayload("a.zip", "application/zip", image)
        });
        assertThat(page.locator("#toast")).containsText("a.zip is not");

        PuppetAgent.Run run = start("look");

        assertThat(message("look")).containsText("chart.png");
        Assertions.assertThat(run.turn.messages().getFirst().attachments()).hasSize(1);
        Attachment attachment = run.turn.messages().getFirst().attachments().getFirst();
        try (InputStream content = attachment.open()) {
            Assertions.assertThat(content).hasBinaryContent(image);
        }
    }
}
