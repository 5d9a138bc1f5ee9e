package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import dev.laneway.sdk.channel.Health;
import dev.laneway.sdk.question.Question;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** What waits for an operator: replies that did not go out, questions, and people who ask to be let in. */
class LiveRequestsTest extends LivePageTest {
    private static final int PILE = 120;

    @Test
    void undeliveredRepliesAreCountedAndRetriedOrDiscardedOneByOneOrAll() throws InterruptedException {
        open("Replies", OPEN_PAGER);
        pager.refuses = true;
        for (int number = 1; number <= PILE; number++) {
            pager.hear("person" + number, "Dev", "/followup");
        }
        assertThat(page.locator("#replies-undelivered h2")).hasText("Undelivered: 120");
        assertThat(page.locator("#headline")).containsText("120 replies were not delivered");
        answer("keep");
        answer(MARKUP);
        assertThat(having("#replies-undelivered li", MARKUP)).containsText("The chat is closed");
        checkLooks("live-replies");

        pager.refuses = false;
        press("Discard…: " + MARKUP);
        press("Discard");
        press("Retry: keep");
        page.waitForCondition(() -> !pager.delivered.isEmpty());
        Assertions.assertThat(pager.delivered).containsExactly("keep");

        assertThat(page.locator("#replies-undelivered h2")).hasText("Undelivered: 120");
        press("Retry all…: Undelivered");
        press("Retry 120 replies on pager");
        assertThat(toast()).hasText("120 replies will be sent again.");
        page.waitForCondition(() -> pager.delivered.size() == PILE + 1);
        assertThat(page.locator("#headline")).hasText("Nothing needs attention.");
    }

    @Test
    void repliesBehindAFailedChannelSaySoAndOnlyThoseCountedAreDiscarded() throws InterruptedException {
        open("Replies", OPEN_PAGER);
        pager.hear("7", "Dev", "one");
        pager.hear("8", "Ops", "two");
        pager.context.join().report(new Health.Failed("The token was revoked"));
        assertThat(page.locator("#headline")).containsText("The channel pager is failed");
        agent.given("one").answer("counted");
        assertThat(having("#replies-waiting li", "counted"))
                .containsText("Waits for pager (failed) · The token was revoked");

        press("Discard all…: On their way");
        assertThat(button("Discard 1 reply on pager")).isVisible();
        agent.given("two").answer("came later");
        assertThat(page.locator("#replies-waiting h2")).hasText("On their way: 2");
        press("Discard 1 reply on pager");
        assertThat(page.locator("#replies-waiting .name")).hasText(inOrder("came later"));
    }

    @Test
    void aStrangerIsLetInAndTheirQuestionIsAnswered() throws InterruptedException {
        open("Approvals", "channels: { pager: {} }");
        pager.hear("7", "Dev", "hello");
        pager.hear("8", MARKUP, "hello");
        assertThat(page.locator("#headline")).containsText("2 people ask to be let in");
        having("#applicants li", "Dev").getByText("Let in").click();
        pointAway();
        assertThat(page.locator("#members .person")).hasText("7 Dev");

        pager.hear("7", "Dev", "tidy up");
        agent.given("tidy up").ask(Question.approval("Run this command?", "rm -r build " + MARKUP));
        assertThat(page.locator("#open-questions pre")).hasText("rm -r build " + MARKUP);
        checkLooks("live-approvals");
        show("Queue");
        assertThat(page.locator("#queues .why")).hasText("Waits for the answer to a question");
        show("Approvals");
        press("Approve: Run this command?");
        page.waitForCondition(() -> pager.delivered.contains("Approved: true"));

        having("#applicants li", MARKUP).getByText("Deny").click();
        press("Revoke…: Dev");
        press("Revoke");
        assertThat(page.locator("#members")).containsText("Nobody has been paired");
        assertThat(page.locator("#applicants")).containsText("Nobody asks");
    }

    private void answer(String text) throws InterruptedException {
        pager.hear("7", "Dev", text);
        agent.given(text).answer(text);
        assertThat(having("#replies-undelivered li", text)).isVisible();
    }
}
