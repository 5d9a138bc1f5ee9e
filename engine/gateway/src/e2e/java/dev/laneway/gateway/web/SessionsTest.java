package dev.laneway.gateway.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SessionsTest extends PageTest {
    @Test
    void eachSessionKeepsItsOwnMessagesAndDraftEvenOneNamedLikeATask() {
        openAsAdmin();
        start("in main").answer("for main");
        page.locator("#text").fill("half a thought");
        create("task:1");
        assertThat(page.locator("#text")).isEmpty();
        start("in the other").answer("for the other");
        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("in the other", "for the other"));

        having("#session-list button", "main").click();

        assertThat(page.locator(TRANSCRIPT)).hasText(inOrder("in main", "for main"));
        assertThat(page.locator("#text")).hasValue("half a thought");
        page.reload();
        assertThat(having("#session-list button", "task:1")).isVisible();
    }

    @ParameterizedTest
    @EnumSource(Screen.class)
    void everySessionCanBeReachedByPagingOrBySearching(Screen screen) {
        use(screen);
        serve("");
        for (int number = 1; number <= 120; number++) {
            gateway.engine().send("agent:main:topic-" + number + "-x", "/queue collect");
        }
        openAs(ServedGateway.ADMIN_TOKEN);
        showSessions(screen);
        Locator topics = having("#session-list .name", "topic-");

        for (int number = 1; number <= 2; number++) {
            assertThat(page.locator("#session-pages")).containsText("Page " + number);
            assertThat(topics).hasCount(50);
            button("Older").click();
        }
        assertThat(topics).hasCount(20);
        assertThat(button("Older")).isDisabled();
        if (screen == Screen.PHONE) {
            checkLooks("sessions");
        }

        page.getByLabel("Search sessions").fill("nowhere");
        assertThat(page.locator("#sessions")).containsText("No session matches.");
        page.getByLabel("Search sessions").fill(" TOPIC-7-x ");
        assertThat(topics).hasText(inOrder("topic-7-x"));
        topics.click();
        assertThat(page.locator("#session-title")).hasText("topic-7-x");
        assertThat(message("/queue collect")).isVisible();
    }

    @Test
    void aNewSessionGoesToTheAgentThatWasChosen() {
        serve("agents: { entries: { support: {} } }");
        openAs(ServedGateway.ADMIN_TOKEN);

        page.getByLabel("Agent of the new session").selectOption("support");
        create("refunds");

        PuppetAgent.Run run = start("hello");
        run.answer("At your service.");
        Assertions.assertThat(gateway.engine().session("agent:support:refunds")).isPresent();
        assertThat(page.locator("#session-agent")).hasText("with support");
        assertThat(page.locator(".said strong")).hasText("support");
        checkLooks("agents");
    }

    @Test
    void aClientSeesOnlyItsOwnSessionsWhateverItAsksFor() {
        serve("");
        gateway.engine().send("agent:main:private", "the admin's");
        openAs(ServedGateway.CLIENT_TOKEN);
        start("mine").answer("yours");
        assertThat(answers()).hasText("yours");

        page.navigate(gateway.url() + "#view=live&session=private");

        assertThat(page.locator("#session-title")).hasText("private");
        assertThat(page.locator("#transcript")).containsText("No need to wait your turn");
        assertThat(page.locator("#session-list .name")).hasText(inOrder("private", "main"));
        page.getByLabel("Search sessions").fill("private");
        assertThat(page.locator("#sessions")).containsText("No session matches.");
    }

    private void create(String name) {
        page.locator("#session-name").fill(name);
        button("Start the session").dblclick();
        assertThat(page.locator("#session-title")).hasText(name);
    }

    private void showSessions(Screen screen) {
        if (screen == Screen.PHONE) {
            button("Sessions").tap();
        }
    }
}
